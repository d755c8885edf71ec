package dvdw.api.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseFixture;
import dvdw.server.TestPostgres;
import dvdw.warehouse.Home;
import dvdw.warehouse.UrlRedactor;
import dvdw.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import org.jooq.CloseableDSLContext;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReaderLoginTest {
    private static CloseableDSLContext openConnection(ReaderLogin login) {
        return DSL.using(login.jdbcUrl(), login.user(), login.password());
    }

    @Test
    void loginCanOnlyReadStarSchemaAndMetrics() {
        try (var fixture = new WarehouseFixture()) {
            fixture.load(SourceRowBuilder.rental(1, "2024-01-10"));
            ReaderLogin login = ReaderLogin.readOrCreate(fixture.home(), fixture.warehouse());
            assertThat(login.grantAccess(fixture.warehouse())).isTrue();
            fixture.warehouse().dslContext().execute("create table dw.dim_later as select 7");

            try (var reader = openConnection(login)) {
                assertThat(reader.fetch("select * from dw.fact_rental")).hasSize(1);
                assertThat(reader.fetch("select * from analytics.popularity()")).hasSize(1);
                assertThat(reader.fetchValue("select * from dw.dim_later")).isEqualTo(7);
                for (String statement : List.of(
                        "delete from dw.fact_rental",
                        "insert into analytics.chosen_setting values ('new_days', 1)",
                        "create table dw.new_table ()",
                        "select * from staging.rental",
                        "select * from etl.error_log")) {
                    assertThatThrownBy(() -> reader.execute(statement)).hasMessageContaining("permission denied");
                }
            }
        }
    }

    @Test
    void loginIsPersistedInHomeDirectory() {
        try (var fixture = new WarehouseFixture()) {
            ReaderLogin first = ReaderLogin.readOrCreate(fixture.home(), fixture.warehouse());
            first.grantAccess(fixture.warehouse());
            ReaderLogin second = ReaderLogin.readOrCreate(fixture.home(), fixture.warehouse());

            assertThat(second).isEqualTo(first);
            assertThat(second.grantAccess(fixture.warehouse())).isTrue();
        }
    }

    @Test
    void ownerWithoutCreateRoleNeedsOneAdministratorStatement(@TempDir Path homeDirectory) {
        String url = TestPostgres.createDatabase();
        try (var administrator = DSL.using(url)) {
            administrator.execute("create role plain_owner login password 'secret'; grant all on database "
                    + administrator.fetchValue("select current_database()") + " to plain_owner");
            try (var warehouse = Warehouse.at(UrlRedactor.getLocation(url) + "?user=plain_owner&password=secret")) {
                ReaderLogin login = ReaderLogin.readOrCreate(new Home(homeDirectory), warehouse);
                assertThat(login.grantAccess(warehouse)).isFalse();
                assertThat(login.buildCreateRoleSql()).doesNotContain(login.password());

                administrator.execute(login.buildCreateRoleSql());

                assertThat(login.grantAccess(warehouse)).isTrue();
                try (var reader = openConnection(login)) {
                    assertThat(reader.fetch("select * from dw.fact_rental")).isEmpty();
                }
            }
        }
    }

    @Test
    void psqlUriPreservesHostPortAndDatabase() {
        assertThat(new ReaderLogin("jdbc:postgresql://db:5433/shop", "reader", "abc").toPsqlUri())
                .isEqualTo("postgresql://reader:abc@db:5433/shop");
        assertThat(new ReaderLogin("jdbc:postgresql:shop", "reader", "abc").toPsqlUri())
                .isEqualTo("postgresql://reader:abc@localhost/shop");
    }
}
