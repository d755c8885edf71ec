package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.analytics.Metric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueryCommandTest {
    private static CliRunner cli;

    @BeforeAll
    static void loadExport(@TempDir Path directory) throws IOException {
        Path export = Files.createDirectory(directory.resolve("export"));
        Files.writeString(export.resolve("film.csv"), "film_id,title\n1,=1+1\n");
        Files.writeString(export.resolve("inventory.csv"), "inventory_id,film_id,store_id\n1,1,1\n");
        Files.writeString(
                export.resolve("customer.csv"), "customer_id,store_id,address_id,email\n1,1,,a@example.com\n");
        Files.writeString(export.resolve("rental.csv"), """
                rental_id,rental_date,inventory_id,customer_id,staff_id,return_date
                1,2024-01-10 10:00:00,1,1,1,2024-01-12 10:00:00
                2,2024-03-01 10:00:00,1,1,1,
                """);
        Files.writeString(export.resolve("payment.csv"), """
                payment_id,customer_id,staff_id,rental_id,amount,payment_date
                1,1,1,1,2.50,2024-01-10 10:00:00
                """);
        cli = CliRunner.withNewWarehouse(directory.resolve("home"));
        cli.runSuccessfully("load", export);
    }

    private static List<String> queryAsCsv(String arguments) {
        return cli.runSuccessfully((Object[]) ("query --format csv " + arguments).split(" "))
                .lines()
                .toList();
    }

    @Test
    void queryWithoutNameListsTheMetrics() {
        assertThat(cli.runSuccessfully("query").lines().skip(2).map(line -> line.split(" ", -1)[0]))
                .hasSize(Metric.values().length)
                .contains("popularity", "churn-risk");
    }

    @Test
    void csvHasTheDocumentedColumnsAndNoFormula() {
        assertThat(queryAsCsv("popularity --month 2024-01"))
                .containsExactly(
                        "film_id,title,category,rentals,revenue,avg_rental_days", "1,'=1+1,Unknown,1,2.50,2.00");
        assertThat(queryAsCsv("turnover --from 2024-01-11 --store 1"))
                .containsExactly("store_id,film_id,rentals,copies,turnover", "1,1,1,1,1.00");
        assertThat(queryAsCsv("lifecycle --as-of 2024-02-29 --contacts"))
                .containsExactly(
                        "customer_id,stage,first_rental,last_rental,rentals,revenue,phone,email",
                        "1,dormant,2024-01-10,2024-01-10,1,2.50,,a@example.com");
    }

    @Test
    void incompleteMonthIsEvaluatedAsOfTheLastRental() {
        assertThat(cli.runCommand("query", "lifecycle", "--month", "2024-03").err())
                .contains("as of the end of 2024-03-01");
        assertThat(queryAsCsv("stages --month 2024-09")).contains("active,1,100.0,2.50");
    }

    @Test
    void emptyResultReportsTheDateRangeOfTheData() {
        assertThat(cli.runCommand("query", "popularity", "--month", "2005-07").err())
                .contains("The rentals run from 2024-01-10 to 2024-03-01.");
    }

    @Test
    void asOfAfterTheLastRentalWarns() {
        assertThat(cli.runCommand("query", "overdue", "--as-of", "2024-04-01").err())
                .contains("The rentals end on 2024-03-01");
    }

    @Test
    void invalidArgumentsAreUsageErrors() {
        assertUsageError("query popular", "There are: totals, popularity");
        assertUsageError("query stores --month July", "is not a month, such as 2005-07");
        assertUsageError("query stores --month 2024-01 --to 2024-01-05", "either --month");
        assertUsageError("query stores --from 2024-02-01 --to 2024-01-05", "before it begins");
        assertUsageError(
                "report --month 2024-03 --as-of 2024-02-01",
                "2024-02-01 is before the period, which begins on 2024-03-01.\nGive a later day, or omit it (--as-of DAY).");
        assertUsageError("query stores --level 2", "Omit the category level (--level).");
        assertUsageError("query stores --store 9", "no store 9");
        assertUsageError("report --month 1999-01", "no transactions in 1999-01");
    }

    private static void assertUsageError(String command, String expectedMessage) {
        CliRunner.CommandResult result = cli.runCommand((Object[]) command.split(" "));

        assertThat(result.err()).contains(expectedMessage);
        assertThat(result.exitCode()).isEqualTo(2);
    }

    @Test
    void reportUsesConfiguredLanguageAndCurrency(@TempDir Path home) throws IOException {
        Files.writeString(home.resolve("dvdw.yaml"), "report: {language: zh, currency: CNY}\n");

        Path page = Path.of(
                new CliRunner(home, cli.databaseUrl()).runSuccessfully("report").strip());

        assertThat(page).isEqualTo(home.resolve("reports/report.html"));
        assertThat(Files.readString(page)).contains("2024年1月", "¥2.50");
        assertThat(page.resolveSibling("report.xlsx")).isNotEmptyFile();
    }
}
