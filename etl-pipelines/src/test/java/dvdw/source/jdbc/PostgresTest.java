package dvdw.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.load.WarehouseFixture;
import dvdw.server.TestPostgres;
import dvdw.source.SourceFactory;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import dvdw.staging.TableLoadResult;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jooq.CloseableDSLContext;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest {
    private final String url = TestPostgres.createDatabase();
    private final CloseableDSLContext database = DSL.using(url);

    @BeforeEach
    void createShop() {
        database.execute("""
                create table payment (
                    payment_id bigint, customer_id smallint, staff_id integer, rental_id numeric,
                    amount numeric(6, 3), payment_date timestamp, last_update timestamptz)""");
    }

    @AfterEach
    void closeDatabase() {
        database.close();
    }

    @Test
    void timestampWithoutZoneIsReadInTheSourceZone() {
        // Berlin's clocks skipped the second time, and showed the third twice.
        database.execute("""
                insert into payment values
                    (4294967296, 32767, 1, 7, 2.99, '1999-12-31 23:59:59.999999', '1969-12-31 23:59:59.5+00'),
                    (-2, 1, 1, null, -1, '2024-03-31 02:30', null),
                    (3, 1, 1, null, 0, '2024-10-27 02:30', '2024-10-27 02:30+01')""");

        assertThat(read("Europe/Berlin").rows())
                .containsExactly(
                        "4294967296|32767|1|7|2.99|1999-12-31T22:59:59.999999Z|1969-12-31T23:59:59.500Z",
                        "-2|1|1|-1.00|2024-03-31T01:30:00Z",
                        "3|1|1|0.00|2024-10-27T00:30:00Z|2024-10-27T01:30:00Z");
    }

    @Test
    void readsColumnsOfAnyType() {
        database.execute("""
                create type rating as enum ('PG');
                create domain year as integer;
                create table film (
                    film_id year, title char(5), release_year year, rating rating, rental_rate money, last_update date);
                insert into film values (1, '成😀', 2006, 'PG', 4.99, '2024-05-01');
                create table customer (customer_id text, store_id real, address_id integer, activebool boolean);
                insert into customer values ('7', 1, 5, false)""");

        assertThat(read("UTC").rows()).containsExactly("7|1|5|false", "1|成😀   |2006|4.99|PG|2024-05-01T00:00:00Z");
    }

    @Test
    void outOfRangeValueIsRejectedAndLogged() {
        database.execute("""
                insert into payment values
                    (1, 1, 1, null, 1, 'infinity', null),
                    (2, 1, 1, null, 1, '0001-01-01 12:00', null),
                    (3, 1, 1, null, 1, '294276-12-31', null),
                    (4, 1, 1, null, 'NaN', '2024-01-01', null),
                    (null, 1, 1, null, 1, '2024-01-01', null);
                insert into payment select id, 1, 1, null, 1, '2024-01-01', null from generate_series(5, 9) as id""");

        try (WarehouseFixture fixture = createFixture("payment: {}")) {
            fixture.loadSources(UnaryOperator.identity());

            assertThat(fixture.fetchRows("select reason from etl.error_log order by line"))
                    .containsExactly(
                            "payment_date \"infinity\" is not a date",
                            "payment_date \"0001-01-01 12:00\" is not between the years 1900 and 9998",
                            "payment_date \"+294276-12-31 00:00\" is not between the years 1900 and 9998",
                            "amount is empty",
                            "payment_id is empty");
            assertThat(fixture.fetchRows("select count(*) from dw.fact_payment"))
                    .containsExactly("5");
        }
    }

    @Test
    void valueLongerThanTheCopyBufferIsNotTruncated() {
        database.execute("create table country as select 1 as country_id, repeat('é', 100000) || '.' as country");

        try (WarehouseFixture fixture = createFixture("country: {}, payment: {}")) {
            fixture.loadSources(UnaryOperator.identity());

            assertThat(fixture.fetchRows("select country = repeat('é', 100000) || '.' from staging.country"))
                    .containsExactly("true");
        }
    }

    @Test
    void queryErrorMidStreamLoadsNothing() {
        database.execute(
                "insert into payment select id, 1, 1, null, 1, '2024-01-01' from generate_series(1, 9000) as id");

        try (WarehouseFixture fixture =
                createFixture("payment: {query: 'select * from payment where 1 / (payment_id - 8000) < 9'}")) {
            assertThatThrownBy(() -> fixture.loadSources(UnaryOperator.identity()))
                    .hasMessageContainingAll("Could not read", "division by zero", "Nothing was loaded");
            assertThat(fixture.fetchRows("select count(*) from staging.payment"))
                    .containsExactly("0");
        }
    }

    @Test
    void rowLevelSecurityFailsTheLoad() {
        String readerUrl = createReader("rls_reader");
        database.execute("""
                insert into payment select id, id, 1, null, 1, '2024-01-01' from generate_series(1, 4) as id;
                alter table payment enable row level security;
                create policy some_customers on payment using (customer_id > 2);
                grant select on payment to rls_reader""");

        assertThatThrownBy(() -> openAt(readerUrl, SourceFixture.UTC))
                .hasMessageContainingAll("Row-level security", "table payment", "BYPASSRLS");

        database.execute("""
                revoke select on payment from rls_reader;
                alter table payment rename to secured_payment;
                create view payment as table secured_payment;
                grant select on payment to rls_reader""");
        assertThat(SourceFixture.of(openAt(readerUrl, SourceFixture.UTC)).rows())
                .hasSize(4);
    }

    @Test
    void columnPrivilegesSufficeAndTheHeaderListsEveryColumn() {
        String readerUrl = createReader("column_reader");
        database.execute("""
                drop table payment;
                create table staff (password text, staff_id int, last_name text, store_id int, first_name text);
                insert into staff values ('x', 1, 'Lee', 2, 'Sam');
                grant select (staff_id, store_id, first_name) on staff to column_reader""");

        Source source = openAt(readerUrl, SourceFixture.UTC);
        assertThat(source.listExtracts().getFirst().schema().header())
                .containsExactly("staff_id", "store_id", "first_name", "password", "last_name (no SELECT privilege)");
        SourceFixture result = SourceFixture.of(source);
        assertThat(result.rows()).singleElement().asString().contains("Sam").doesNotContain("Lee");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("no SELECT privilege on last_name"));

        database.execute("revoke select (staff_id) on staff from column_reader");
        assertThatThrownBy(() -> openAt(readerUrl, SourceFixture.UTC))
                .hasMessageContaining("staff_id (no SELECT privilege)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"statement_timeout", "idle_in_transaction_session_timeout", "transaction_timeout"})
    void serverTimeoutsDoNotEndTheSnapshot(String parameter) throws InterruptedException {
        database.execute("create view country as select 1 as country_id from pg_sleep(0.4)");
        database.execute(
                "alter database " + database.fetchValue("select current_database()") + " set " + parameter + " = 300");
        Source source = openAt(url, SourceFixture.UTC);
        Thread.sleep(350);

        assertThat(SourceFixture.of(source).rows()).containsExactly("1");
    }

    @ParameterizedTest
    @CsvSource({"Z, 12:00", "+05:30, 17:30", "UTC-03:00, 09:00", "Asia/Calcutta, 17:30"})
    void sessionIsInTheSourceZone(String zone, String expectedTime) {
        database.execute("""
                create view country as
                select 1 as country_id, to_char(timestamptz '2024-01-01 12:00Z', 'HH24:MI') as country""");

        assertThat(read(zone).rows()).containsExactly("1|" + expectedTime);
    }

    /** Both values are equal once their high 32 bits are XORed into the low ones, as the server's hashes do. */
    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            customer_id : %d
            payment_date : timestamp '2000-01-01' + %d * interval '1 microsecond'
            last_update : timestamptz '2000-01-01Z' + %d * interval '1 microsecond'
            """)
    void checksumUsesAll64Bits(String column, String expression) {
        database.execute("""
                alter table payment alter customer_id type bigint;
                insert into payment values (1, 1, 1, null, 1, '2024-01-01', null)""");
        List<ReadCoverage> checksums = new ArrayList<>();
        for (long half : new long[] {177_000, 177_001}) {
            database.execute(
                    "update payment set " + column + " = " + expression.replace("%d", "" + (half << 32 | half)));
            checksums.addAll(read("UTC").coverage());
        }

        assertThat(checksums).hasSize(2).doesNotHaveDuplicates();
    }

    @Test
    void checksumsOfAnotherHashFunctionCauseOnlyAReread() {
        database.execute("""
                insert into payment
                select id, 1, 1, null, 1, '2024-01-01', timestamptz '2024-01-01Z' + id * interval '1 hour'
                from generate_series(1, 3000) as id""");
        try (WarehouseFixture fixture = createFixture("payment: {}")) {
            fixture.loadSources(UnaryOperator.identity());
            fixture.warehouse().dslContext().execute("""
                    update staging.payment set etl_checksum = payment_id;
                    update etl.range_checksum
                    set checksum = (select sum(etl_checksum) from staging.payment where payment_id >> 10 = key_range)""");

            TableLoadResult reread =
                    fixture.loadSources(UnaryOperator.identity()).tables().getFirst();

            assertThat(reread.read()).isEqualTo(3000);
            assertThat(fixture.fetchRows("select count(*) from staging.payment"))
                    .containsExactly("3000");
            assertThat(fixture.loadSources(UnaryOperator.identity())
                            .tables()
                            .getFirst()
                            .read())
                    .isZero();

            // This staged row still has its old hash.
            database.execute("update payment set amount = 5, last_update = '2024-12-01' where payment_id = 7");
            fixture.loadSources(UnaryOperator.identity());
            assertThat(fixture.fetchRows("select count(*), sum(amount) from dw.fact_payment"))
                    .containsExactly("3000 | 3004.00");
        }
    }

    @Nested
    class Locks extends SourceLockContract {
        @Override
        String getUrl() {
            return url;
        }

        @Override
        Connection connect() throws SQLException {
            return DriverManager.getConnection(url);
        }

        @Override
        String getLockStatement() {
            return "lock table country";
        }

        @ParameterizedTest
        @ValueSource(
                strings = {
                    "alter table country alter country_id type bigint",
                    "drop table country; create table country as select 1 as country_id, 'Peru' as country",
                    "alter table country rename to old_country; alter table new_country rename to country"
                })
        void replacedTableFailsTheLoad(String ddl) {
            execute("create table new_country (like country)");
            Source source = open(_ -> {});
            execute(ddl);

            assertThatThrownBy(() -> SourceFixture.of(source))
                    .hasMessageContaining("public.country was truncated, rewritten or replaced");
        }

        @BeforeEach
        void dropPayment() {
            execute("drop table payment");
        }
    }

    private String createReader(String role) {
        database.execute("create role " + role + " login password 'secret'");
        return url.replaceFirst("user=[^&]*&password=[^&]*", "user=" + role + "&password=secret");
    }

    private static Source openAt(String url, ZoneId zone) {
        return SourceFactory.open(
                SourceSettings.ofLocation(url, SourceTables.ALL, zone), SourceState.NONE, Optional.empty());
    }

    private WarehouseFixture createFixture(String tables) {
        var fixture = new WarehouseFixture();
        fixture.writeSettings("sources: {shop: {location: '" + url + "', tables: {" + tables + "}}}");
        return fixture;
    }

    private SourceFixture read(String zone) {
        return SourceFixture.of(openAt(url, ZoneId.of(zone)));
    }
}
