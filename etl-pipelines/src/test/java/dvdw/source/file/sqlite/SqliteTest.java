package dvdw.source.file.sqlite;

import static dvdw.warehouse.Failure.Kind.REFUSED;
import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.ExportFixture;
import dvdw.source.file.FileSource;
import dvdw.source.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SqliteTest extends ExportFixture {
    private static final String COUNTRY =
            "create table country (country_id integer primary key, country); insert into country values (1, 'Peru');";
    private static final String PAYMENT =
            "create table payment (payment_id, customer_id, staff_id, rental_id, amount, payment_date);";

    @Test
    void tablesAndViewsAreMatchedByName() throws SQLException {
        createDatabase("my shop #a%b.db", COUNTRY + """
                create table people (id, surname, picture);
                insert into people values (7, 'NULL', zeroblob(11000000));
                create view Actors as select id as "Actor ID", surname as last_name, picture from people;
                create view broken as select * from dropped_table;""");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactlyInAnyOrder("1|Peru", "7|NULL");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains(".db:people"));
    }

    @Test
    void timestampsMayBeTextUnixTimeOrJulianDays() throws SQLException {
        createDatabase("shop.sqlite", PAYMENT + """
                insert into payment values
                    (1, 7, 2, null, 2.99, '2005-06-03 20:30:00'),
                    (2, 7, 2, null, '2.99', unixepoch('2005-06-03 11:30:00')),
                    (3, 7, 2, null, 2.99, julianday('2005-06-03 20:30:00')),
                    (4, 7, 2.0, null, 2.99, unixepoch('2005-06-03 11:30:00') * 1000),
                    (2453525, 7, 2, null, 2.99, unixepoch('2005-06-03 11:30:00') + 0.25),
                    (6, 7, 2, null, 1.255, '2005-06-03');""");

        SourceFixture result = readWithSettings("timezone: Asia/Tokyo, decimal_mark: comma");

        assertThat(result.rows())
                .containsExactly(
                        "1|7|2|2.99|2005-06-03T11:30:00Z",
                        "2|7|2|2.99|2005-06-03T11:30:00Z",
                        "3|7|2|2.99|2005-06-03T11:30:00Z",
                        "4|7|2|2.99|2005-06-03T11:30:00Z",
                        "2453525|7|2|2.99|2005-06-03T11:30:00.250Z");
        assertThat(result.rejects()).containsExactly("6: amount 1.2550 has fractions of a cent");
    }

    @Test
    void oneTableFeedsSeveralThroughFrom() throws SQLException {
        createDatabase("till.sqlite3", """
                create table "odd ""name\""" (nr, land, tongue);
                insert into "odd ""name\""" values (1, 'Peru', 'Quechua');""");

        SourceFixture result = readWithSettings("tables: {"
                + "country: {from: odd name, columns: {country_id: nr, country: land}},"
                + "language: {from: odd name, columns: {language_id: nr, name: tongue}}}");

        assertThat(result.rows()).containsExactlyInAnyOrder("1|Peru", "1|Quechua");
    }

    @Test
    void walDatabaseInUseIsReadAndDigestedAsOfItsLastCommit() throws SQLException, IOException {
        Path file = createDatabase("shop.db", "pragma journal_mode = wal;" + COUNTRY);
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = writer.createStatement()) {
            byte[] mainFile = Files.readAllBytes(file);
            String firstDigest = computeDigest();
            assertThat(computeDigest()).isEqualTo(firstDigest);

            statement.executeUpdate("insert into country values (2, 'Chad')");
            assertThat(computeDigest()).isNotEqualTo(firstDigest);
            statement.executeUpdate("begin; insert into country values (3, 'Mali')");
            Source source = openSource();
            statement.executeUpdate("commit");
            SourceFixture result = SourceFixture.of(source);

            assertThat(result.rows()).containsExactly("1|Peru", "2|Chad");
            assertThat(result.warnings()).isEmpty();
            assertThat(file).hasBinaryContent(mainFile);
        }
    }

    @Test
    void downloadInWalModeIsRefusedButItsVacuumCopyIsNot() throws SQLException {
        Path copy = home.resolve("copy.db");
        Path file = createDatabase("shop.db", "pragma journal_mode = wal;" + COUNTRY + "vacuum into '" + copy + "'");

        assertFails(REFUSED, () -> SqliteFile.refuseIfWalMode(openFile(file)), "shop.db is in WAL mode", "VACUUM INTO");
        assertThatNoException().isThrownBy(() -> SqliteFile.refuseIfWalMode(openFile(copy)));
    }

    @Test
    void openSourceDoesNotBlockAWriter() throws SQLException {
        createDatabase("shop.db", COUNTRY);
        Source source = openSource();

        createDatabase("shop.db", "pragma busy_timeout = 0; delete from country");

        assertThat(SourceFixture.of(source).rows()).containsExactly("1|Peru");
    }

    @Test
    void backupBesideOtherFilesIsReadOnlyForListedTables() throws SQLException, IOException {
        createDatabase("store.db", COUNTRY + "create table language (language_id); insert into language values (5)");
        writeFile("country.csv", "country_id,country\n1,Chad\n");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("1|Chad");
        assertThat(result.warnings()).singleElement().asString().contains("store.db was not searched");
        assertThat(readWithSettings("tables: [country, language]").rows()).containsExactlyInAnyOrder("1|Chad", "5");
    }

    @Test
    void factTableWithAPartlyMatchingNameIsRefused() throws SQLException {
        createDatabase("shop.db", COUNTRY + PAYMENT.replace("table payment", "table payment_north"));

        assertRefused("shop.db, table payment_north has the columns of payment");
    }

    @Test
    void truncatedOrForeignFileIsRefused() throws SQLException, IOException {
        Path file = createDatabase("shop.db", COUNTRY);
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 4096));
        assertRefused("shop.db is damaged or truncated");

        writeFile("shop.db", "Paradox");
        assertFails(USAGE, this::readSource, "shop.db is an encrypted SQLite database, or the database of another");
    }

    private Path createDatabase(String name, String script) throws SQLException {
        Path file = exportDirectory.resolve(name);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate(script);
        }
        return file;
    }

    private Source openSource() {
        return FileSource.open(
                SourceSettings.ofLocation(exportDirectory.toString(), SourceTables.ALL, SourceFixture.UTC));
    }

    private String computeDigest() {
        try (Source source = openSource()) {
            return source.listExtracts().getFirst().digest().orElseThrow();
        }
    }
}
