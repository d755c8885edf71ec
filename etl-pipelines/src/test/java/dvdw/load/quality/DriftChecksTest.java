package dvdw.load.quality;

import static dvdw.load.FailureAssertions.catchRefusal;
import static dvdw.load.SourceRowBuilder.createRows;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import dvdw.server.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriftChecksTest extends QualityCheckTestBase {
    @Test
    void renamedColumnBlocksUntilItIsMapped() throws IOException {
        fixture.writeSettings("sources: {shop: {location: export}}");
        loadFile("film.csv", "film_id,title,rental_rate\n1,Heat,2.99\n");

        Files.writeString(fixture.getExportDirectory().resolve("film.csv"), "film_id,title,tariff\n1,Heat,3.99\n");
        catchRefusal(() -> fixture.loadSources(request -> request));
        assertCheckFailed(
                "column_drift", "blocked", "table_name=film, place=film.csv, column_name=rental_rate, change=is gone");

        fixture.writeSettings("sources: {shop: {location: export, tables: {film: {columns: {rental_rate: tariff}}}}}");
        fixture.loadSources(request -> request);
        assertCheckPassed("column_drift");
        assertThat(fixture.fetchRows("select rental_rate from dw.dim_film where film_id = 1"))
                .containsExactly("3.99");
    }

    @Test
    void addedColumnAndRemovedUnusedColumnWarnOnce() throws IOException {
        loadFile("film_2024-01-01.csv", "film_id,title,poster\n1,Heat,heat.png\n");
        loadFile("film_2024-01-02.csv", "film_id,title,rating\n2,Up,PG\n");
        assertCheckPassed("column_drift");
        assertCheckFailed(
                "column_changes",
                "warned",
                "table_name=film, place=film_2024-01-02.csv, column_name=poster, change=is gone",
                "table_name=film, place=film_2024-01-02.csv, column_name=rating, change=is new");

        loadFile("film_2024-01-03.csv", "film_id,title,rating\n3,Jaws,PG\n");
        assertCheckPassed("column_changes");
    }

    @Test
    void widenedColumnPassesButAnotherTypeChangeBlocks() throws SQLException {
        String url = TestPostgres.createDatabase();
        fixture.writeSettings("sources: {shop: {location: '" + url + "'}}");
        try (var source = DriverManager.getConnection(url);
                var statement = source.createStatement()) {
            statement.execute("create table film (film_id int, title varchar(9), rental_rate numeric);"
                    + " insert into film values (1, 'Heat', 2.99)");
            fixture.loadSources(request -> request);

            statement.execute("alter table film alter film_id type bigint, alter title type text");
            fixture.loadSources(request -> request);
            assertCheckPassed("column_drift");

            statement.execute("alter table film alter rental_rate type integer using rental_rate * 100");
        }
        catchRefusal(() -> fixture.loadSources(request -> request));
        assertThat(fetchCheckResult("unnest(sample)", "column_drift"))
                .singleElement()
                .asString()
                .endsWith("column_name=rental_rate, change=was numeric, is int4");
    }

    @Test
    void fullExportFromANewDirectoryWithoutPaymentTypeIsRefused() {
        fixture.load(createRows(
                1,
                10,
                id -> SourceRowBuilder.payment(id, "2024-03-01", id + ".00").with("payment_type", "rent")));
        fixture.writeFile(
                "other/payment.csv",
                IntStream.rangeClosed(1, 11)
                        .mapToObj(id -> id + ",1,1,," + id + ".00,2024-03-01\n")
                        .collect(joining("", "payment_id,customer_id,staff_id,rental_id,amount,payment_date\n", "")));

        assertThat(catchRefusal(() -> fixture.loadDirectory("other", request -> request)))
                .hasMessageContaining("column_name=payment_type, change=is gone");
    }

    @Test
    void fileThatEndsAtTheSpreadsheetRowLimitIsRefused() {
        String rows = IntStream.range(1, 65_536).mapToObj(id -> id + ",x\n").collect(joining());
        fixture.writeFile("export/country.csv", "country_id,country\n" + rows);

        catchRefusal(() -> fixture.loadSources(request -> request));
        assertCheckFailed("truncated_files", "blocked", "place=country.csv, row_count=65535");
    }

    private void loadFile(String name, String content) throws IOException {
        Files.writeString(Files.createDirectories(fixture.getExportDirectory()).resolve(name), content);
        fixture.loadSources(request -> request);
    }
}
