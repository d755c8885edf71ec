package dvdw.source.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dvdw.extract.SourceTables;
import dvdw.load.WarehouseFixture;
import dvdw.source.SourceFactory;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.BackfillInterval;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import dvdw.staging.TableLoadResult;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlTest {
    private static MariaDb server;

    @BeforeAll
    static void startServer(@TempDir Path directory) throws IOException, InterruptedException {
        if (MariaDb.isInstalled()) {
            server = MariaDb.startIn(directory);
        } else {
            System.err.println("MariaDB is not installed, so the MySQL tests are skipped.");
        }
    }

    @AfterAll
    static void stopServer() throws InterruptedException {
        if (server != null) {
            server.close();
        }
    }

    @BeforeEach
    void createShop() throws SQLException {
        assumeTrue(server != null, "MariaDB is not installed");
        try (Connection connection = server.connect("")) {
            connection.createStatement().execute("create or replace database shop character set utf8mb4");
        }
        execute("""
                create table Payment (
                    payment_id bigint unsigned primary key, customer_id smallint unsigned, staff_id tinyint unsigned,
                    rental_id int, amount decimal(6, 3), payment_date datetime, last_update timestamp null)
                """);
    }

    @Test
    void readsMySqlSpecificTypes() throws SQLException {
        // 03:00 on this day does not exist in the zone that the tests run in, nor does 02:30 on the other in Berlin.
        execute("""
                set sql_mode = '', time_zone = '+00:00';
                insert into Payment values
                    (4294967296, 65535, 255, null, 2.99, '2024-09-29 03:00', '2024-07-01 12:00'),
                    (4294967297, 1, 1, null, -1, '2024-03-31 02:30', '0000-00-00 00:00'),
                    (18446744073709551615, 1, 1, null, 1, '2024-01-01', null);
                create table customer (
                    customer_id int, store_id int, address_id int, last_name text, active tinyint(1), activebool bit);
                insert into customer values (1, 1, 5, 'NULL', 1, 0), (2, 1, 5, '成😀', 0, 1);
                create table film (film_id int, release_year year, rating enum('G', 'PG'), poster blob);
                insert into film values (1, 2006, 'PG', 0xff00)
                """);

        SourceFixture result = SourceFixture.of(open("Europe/Berlin", Optional.empty()));

        assertThat(result.rows())
                .containsExactly(
                        "4294967296|65535|255|2.99|2024-09-29T01:00:00Z|2024-07-01T12:00:00Z",
                        "4294967297|1|1|-1.00|2024-03-31T01:30:00Z",
                        "1|1|NULL|5|true|false",
                        "2|1|成😀|5|false|true",
                        "1|2006|PG");
        assertThat(result.warnings())
                .anyMatch(warning -> warning.startsWith("table film") && warning.contains("rental_rate"));
        assertThat(result.rejects()).containsExactly("3: payment_id 18446744073709551615 is too large");
    }

    @Nested
    class MappedKeys extends MySqlKeysContract {
        @BeforeEach
        void dropPayments() throws SQLException {
            execute("drop table Payment");
        }

        @Override
        protected String getSourceUrl() {
            return server.getUrl("shop");
        }

        @Override
        protected void executeInSource(String sql) throws SQLException {
            execute(sql);
        }
    }

    @Test
    void readsUseTheSnapshotTakenAtOpen() throws SQLException {
        execute("insert into Payment values (1, 7, 2, null, 2.99, '2024-03-01', null)");
        Source source = open("UTC", Optional.empty());

        execute("update Payment set amount = 9");

        assertThat(SourceFixture.of(source).rows()).containsExactly("1|7|2|2.99|2024-03-01T00:00:00Z");
    }

    @Test
    void serverSelectLimitDoesNotTruncateTheRead() throws SQLException {
        execute("insert into Payment select seq, 7, 2, null, 1, '2024-03-01', null from seq_1_to_3");
        execute("set global sql_select_limit = 2");
        try {
            assertThat(SourceFixture.of(open("UTC", Optional.empty())).rows()).hasSize(3);
        } finally {
            execute("set global sql_select_limit = default");
        }
    }

    @Test
    void backfillIntervalStartsAtMidnightInTheSourceZone() throws SQLException {
        execute("insert into Payment values (1, 7, 2, null, 1, '2024-02-29 23:59:59', null),"
                + " (2, 7, 2, null, 1, '2024-03-01', null)");
        LocalDate day = LocalDate.parse("2024-03-01");

        Source source =
                open("Asia/Shanghai", Optional.of(BackfillInterval.ofDays(day, day, ZoneId.of("Asia/Shanghai"))));

        assertThat(SourceFixture.of(source).rows()).containsExactly("2|7|2|1.00|2024-02-29T16:00:00Z");
    }

    @Test
    void incrementalLoadReadsOnlyChangedRangesAndDetectsEveryChange() throws SQLException {
        execute("""
                insert into Payment
                select seq, 7, 2, null, 1, '2024-03-01', '2024-03-01' + interval seq hour from seq_1_to_3000
                """);
        try (WarehouseFixture fixture = new WarehouseFixture()) {
            fixture.writeSettings(
                    "sources: {pos: {location: '" + server.getUrl("shop") + "', timezone: Asia/Shanghai}}");
            assertThat(load(fixture).loaded()).isEqualTo(3000);
            assertThat(load(fixture).read()).isZero();

            execute("update Payment set amount = 2, last_update = '2024-12-01' where payment_id = 5");
            assertThat(load(fixture).read()).isEqualTo(1);

            // An update that does not change last_update, a late commit, and a delete.
            execute("""
                    update Payment set amount = 11 where payment_id = 6;
                    insert into Payment values (9000, 7, 2, null, 100, '2024-03-01', '2024-03-01');
                    delete from Payment where payment_id = 2000
                    """);
            load(fixture);

            assertThat(fixture.fetchRows("select count(*), sum(amount) from dw.fact_payment"))
                    .containsExactly("3000 | 3110.00");
        }
    }

    @Test
    void sourceQueryRunsReadOnly() throws SQLException {
        execute("""
                create function insert_payment() returns int modifies sql data
                begin insert into Payment (payment_id) values (1); return 1; end
                """);
        try (WarehouseFixture fixture = new WarehouseFixture()) {
            fixture.writeSettings("sources: {pos: {location: '" + server.getUrl("shop")
                    + "', tables: {country: {query: 'select insert_payment() as country_id'}}}}");

            assertThatThrownBy(() -> load(fixture)).hasMessageContaining("READ ONLY");
        }
    }

    @Test
    void loginErrorOmitsThePassword() {
        for (String url : new String[] {
            server.getUrl("shop") + "&password=sesame", server.getUrl("shop").replace("//", "//root:sesame@")
        }) {
            var settings = SourceSettings.ofLocation(url, SourceTables.ALL, SourceFixture.UTC);

            assertThatThrownBy(() -> SourceFactory.open(settings, SourceState.NONE, Optional.empty()))
                    .hasMessageContaining("jdbc:mysql://127.0.0.1")
                    .hasMessageNotContaining("sesame");
        }
    }

    @Test
    void floatKeepsAllItsDigitsAndItsChangesAreDetected() throws SQLException {
        execute("""
                alter table Payment modify amount float;
                insert into Payment values (1, 7, 2, null, 12345.67, '2024-03-01', null), (2, 7, 2, null, 4.99, '2024-03-01', null);
                create table film (film_id float, rental_rate float(10, 2), replacement_cost double);
                insert into film values (1234567, 1234567.875, 12345.67)
                """);
        assertThat(SourceFixture.of(open("UTC", Optional.empty())).rows())
                .containsExactly(
                        "1|7|2|12345.67|2024-03-01T00:00:00Z",
                        "2|7|2|4.99|2024-03-01T00:00:00Z",
                        "1234567|1234567.88|12345.67");

        try (WarehouseFixture fixture = new WarehouseFixture()) {
            fixture.writeSettings("sources: {pos: {location: '" + server.getUrl("shop") + "', tables: [payment]}}");
            load(fixture);
            execute("update Payment set amount = 12345.68 where payment_id = 1");
            load(fixture);

            assertThat(fixture.fetchRows("select max(amount) from dw.fact_payment"))
                    .containsExactly("12345.68");
        }
    }

    @Test
    void columnPrivilegesSuffice() throws SQLException {
        execute("""
                create table staff (password text, staff_id int, last_name text, store_id int, first_name text);
                insert into staff values ('x', 1, 'Lee', 2, 'Sam');
                create or replace user reader@'127.0.0.1';
                grant select (staff_id, store_id, first_name), update (last_name) on staff to reader@'127.0.0.1'
                """);

        SourceFixture result = readAs("reader");

        assertThat(result.rows()).singleElement().asString().contains("Sam").doesNotContain("Lee");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("no SELECT privilege on last_name"));
    }

    @ParameterizedTest
    @CsvSource({"p@ss&w=rd é, p%40ss%26w%3Drd%20%C3%A9", "a+b=, a+b=", "100%, 100%", "%ab, %ab"})
    void passwordInTheUrlIsPercentDecoded(String password, String encoded) throws SQLException {
        execute("""
                insert into Payment values (1, 7, 2, null, 1, '2024-03-01', null);
                create or replace user reader@'127.0.0.1' identified by '%s';
                grant select on shop.* to reader@'127.0.0.1'
                """.formatted(password));

        assertThat(readAs("reader&password=" + encoded + "&sslMode=PREFERRED").rows())
                .hasSize(1);
    }

    @Test
    void serverTimeoutsDoNotEndTheSnapshot() throws SQLException, InterruptedException {
        execute("""
                create view country as select 1 as country_id, cast(sleep(0.6) as char) as country;
                set global max_statement_time = 0.5, global idle_transaction_timeout = 1,
                    global idle_readonly_transaction_timeout = 1, global wait_timeout = 1
                """);
        try {
            Source source = open("UTC", Optional.empty());
            Thread.sleep(1300);

            assertThat(SourceFixture.of(source).rows()).containsExactly("1|0");
        } finally {
            execute("""
                    set global max_statement_time = default, global idle_transaction_timeout = default,
                        global idle_readonly_transaction_timeout = default, global wait_timeout = default
                    """);
        }
    }

    @Test
    void jvmZoneIsNotSentToTheServer() throws SQLException {
        execute("insert into Payment values (1, 7, 2, null, 1, '2024-03-01', null)");
        TimeZone originalZone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone("Asia/Calcutta"));
        try {
            // This server has no time zone tables, and so rejects every name.
            assertThat(SourceFixture.of(open("Z", Optional.empty())).rows())
                    .containsExactly("1|7|2|1.00|2024-03-01T00:00:00Z");
        } finally {
            TimeZone.setDefault(originalZone);
        }
    }

    @Nested
    class Locks extends SourceLockContract {
        @BeforeEach
        void dropPayment() {
            execute("drop table Payment");
        }

        @Override
        String getUrl() {
            return server.getUrl("shop");
        }

        @Override
        Connection connect() throws SQLException {
            return server.connect("shop");
        }

        @Override
        String getLockStatement() {
            return "lock table country write";
        }
    }

    private static SourceFixture readAs(String user) {
        var settings = SourceSettings.ofLocation(
                server.getUrl("shop").replace("root", user), SourceTables.ALL, SourceFixture.UTC);
        return SourceFixture.of(SourceFactory.open(settings, SourceState.NONE, Optional.empty()));
    }

    private static TableLoadResult load(WarehouseFixture fixture) {
        return fixture.loadSources(UnaryOperator.identity()).tables().getFirst();
    }

    private static Source open(String zone, Optional<BackfillInterval> interval) {
        var settings = SourceSettings.ofLocation(server.getUrl("shop"), SourceTables.ALL, ZoneId.of(zone));
        return SourceFactory.open(settings, SourceState.NONE, interval);
    }

    private static void execute(String statements) throws SQLException {
        try (Connection connection = server.connect("shop")) {
            connection.createStatement().execute(statements);
        }
    }
}
