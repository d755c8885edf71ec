package dvdw.warehouse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dvdw.server.TestPostgres;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class WarehouseTest {
    @Test
    void everyTableAndColumnHasAComment() {
        try (Warehouse warehouse = TestWarehouses.open()) {
            assertThat(warehouse.dslContext().fetchValues("""
                            select attrelid::regclass || '.' || attname
                            from pg_attribute
                            inner join pg_class on pg_class.oid = attrelid
                            where relnamespace::regnamespace::text in ('staging', 'etl', 'dw')
                                and relkind = 'r' and attnum > 0 and relname <> 'dvdw_schema_history'
                                and (col_description(attrelid, attnum) is null or obj_description(attrelid) is null)
                            """)).isEmpty();
        }
    }

    @Test
    void nonUtf8DatabaseIsRefused() {
        String url = TestPostgres.createDatabase();
        try (var database = DSL.using(url)) {
            database.execute(
                    "create database latin template template0 encoding 'LATIN1' locale_provider libc locale 'C'");
        }

        assertThatThrownBy(() -> Warehouse.at(url.replaceFirst("/test_\\d+", "/latin")))
                .hasMessageContaining("stores text as LATIN1, and a warehouse needs UTF8");
    }

    @Test
    void foreignSchemaWithTheSameNameIsRefusedAndUnchanged() {
        String url = TestPostgres.createDatabase();
        try (var database = DSL.using(url)) {
            database.execute("create schema staging; create table staging.orders as select 1 as order_id");

            assertThatThrownBy(() -> Warehouse.at(url))
                    .isInstanceOfSatisfying(Failure.class, failure -> {
                        assertThat(failure.kind()).isEqualTo(Failure.Kind.USAGE);
                        assertThat(failure.remedies()).map(Remedy::parameter).containsExactly(Parameter.DATABASE_URL);
                    })
                    .hasMessageContaining("did not create: staging")
                    .hasMessageNotContaining("password");
            assertThat(database.fetchValue("select to_regnamespace('etl')::text"))
                    .isNull();
        }
    }

    @Test
    void unrelatedAndEmptyPrecreatedSchemasAreAccepted() {
        String url = TestPostgres.createDatabase();
        try (var database = DSL.using(url)) {
            database.execute("create schema etl; create schema dw; create table public.orders as select 7 as order_id");

            Warehouse.at(url).close();

            assertThat(database.fetchValue("select order_id from public.orders"))
                    .isEqualTo(7);
            assertThat(database.fetchValue("select count(*) from dw.dim_time where time_key >= 0"))
                    .isEqualTo(24L * 60);
        }
    }

    @Test
    void concurrentCreationSucceeds() {
        String url = TestPostgres.createDatabase();
        List<CompletableFuture<Warehouse>> futures = List.of(
                CompletableFuture.supplyAsync(() -> Warehouse.at(url)),
                CompletableFuture.supplyAsync(() -> Warehouse.at(url)));

        for (var future : futures) {
            try (Warehouse warehouse = future.join()) {
                assertThat(warehouse.zone().getId()).isEqualTo("UTC");
            }
        }
    }

    @Test
    void warehouseFromANewerReleaseIsRefused() {
        String url = TestWarehouses.createDatabaseUrl();
        try (var database = DSL.using(url)) {
            database.execute("""
                    update etl.warehouse set migrations_checksum = 'newer';
                    insert into etl.dvdw_schema_history
                    values (999, '99', 'newer', 'SQL', 'V99__newer.sql', 1, 'dvdw', now(), 1, true)
                    """);
        }

        assertThatThrownBy(() -> Warehouse.at(url))
                .hasMessageContainingAll("V99", "a newer dvdw", "install that release");
    }

    @Test
    void poolTimeoutIsDescribedByTheServerError() {
        try (var pool = new HikariDataSource()) {
            pool.setJdbcUrl(TestPostgres.createDatabase().replaceFirst("/test_\\d+", "/missing"));
            pool.setInitializationFailTimeout(-1);
            pool.setConnectionTimeout(2000);

            assertThatThrownBy(pool::getConnection)
                    .extracting(Failure::describe)
                    .isEqualTo("FATAL: database \"missing\" does not exist");
        }
    }

    @Test
    void connectionErrorNamesTheServerWithoutItsPassword() throws Exception {
        int closedPort;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            closedPort = socket.getLocalPort();
        }
        String location = "jdbc:postgresql://127.0.0.1:" + closedPort + "/shop";

        assertThatThrownBy(() -> Warehouse.at(location + "?user=me&password=hunter2"))
                .hasMessageContaining(location + " could not be reached")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> Warehouse.at(location.replace("//", "//me:hunter2@")))
                .hasMessageContaining("needs a PostgreSQL JDBC URL")
                .hasMessageNotContaining("hunter2");
    }
}
