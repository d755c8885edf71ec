package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.analytics.Metric;
import dvdw.analytics.MetricFilter;
import dvdw.api.check.CheckRun;
import dvdw.api.check.CheckService;
import dvdw.api.export.ExportService;
import dvdw.api.query.BoundSql;
import dvdw.api.query.MetricQuery;
import dvdw.api.query.MetricQueryResult;
import dvdw.api.query.QueryService;
import dvdw.api.report.ReportFiles;
import dvdw.api.report.ReportService;
import dvdw.cli.CliRunner.CommandResult;
import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks, reports and queries give the same output through the command line, a job and the Java API. */
class ReadParityTest {
    private static String databaseUrl;

    @TempDir
    Path home;

    private CliRunner cli;

    @BeforeAll
    static void loadExport(@TempDir Path directory) throws IOException {
        Path export = Files.createDirectory(directory.resolve("export"));
        Files.writeString(export.resolve("film.csv"), "film_id,title\n1,=Alien\n");
        Files.writeString(export.resolve("inventory.csv"), "inventory_id,film_id,store_id\n1,1,1\n");
        Files.writeString(export.resolve("customer.csv"), "customer_id,store_id,address_id\n1,1,\n");
        Files.writeString(export.resolve("rental.csv"), """
                rental_id,rental_date,inventory_id,customer_id,staff_id,return_date
                1,2024-01-10 10:00:00,1,1,1,2024-01-12 10:00:00
                2,2024-03-01 10:00:00,1,1,1,
                """);
        Files.writeString(export.resolve("payment.csv"), """
                payment_id,customer_id,staff_id,rental_id,amount,payment_date
                1,1,1,1,2.50,2024-01-10 10:00:00
                2,1,1,2,0,2024-03-01 10:00:00
                """);
        CliRunner loader = CliRunner.withNewWarehouse(Files.createDirectory(directory.resolve("home")));
        Files.writeString(
                loader.home().resolve("dvdw.yaml"), "{timezone: Asia/Shanghai, analytics: {dormant_days: 120}}");
        loader.runSuccessfully("load", export);
        databaseUrl = loader.databaseUrl();
    }

    @BeforeEach
    void createCliRunner() {
        cli = new CliRunner(home, databaseUrl);
    }

    @Test
    void blockingCheckFailsWithTheSameMessage() throws IOException {
        Setting settings = writeSettings("checks: {amount_bounds: {severity: block}}");
        CheckRun checkRun;
        try (Warehouse warehouse = Warehouse.at(databaseUrl)) {
            checkRun = new CheckService(settings, Clock.systemUTC()).runAllChecks(warehouse);
        }
        String expectedMessage =
                checkRun.summary().formatBlockingResults() + "\n`dvdw check amount_bounds` lists every row.";

        assertThat(expectedMessage).contains("Blocked (amount_bounds)", "payment_id=2");
        assertThatThrownBy(checkRun::requirePassed).hasMessage(expectedMessage);
        for (CommandResult result :
                List.of(cli.runCommand("check"), cli.runCommand("run", writeJob("steps: [{check: }]")))) {
            assertThat(result.exitCode()).isEqualTo(3);
            assertThat(result.err()).contains(expectedMessage);
        }
    }

    @Test
    void reportIsIdenticalAndKeepsTheStoredAnalyticsSettings() throws IOException {
        var service = new ReportService(writeSettings("report: {language: zh, currency: CNY}"), _ -> {});
        ReportFiles files;
        try (Warehouse warehouse = Warehouse.at(databaseUrl)) {
            files = service.writeReport(
                    warehouse,
                    service.getDefaultRequest().about(YearMonth.of(2024, 1), 1L, null),
                    new Home(home),
                    Optional.of(home.resolve("api")));
        }
        CommandResult cliResult =
                cli.runCommand("report", "--month", "2024-01", "--store", 1, "--out", home.resolve("cli"));
        CommandResult jobResult =
                cli.runCommand("run", writeJob("steps: [{report: {to: job, month: 2024-01, store: 1}}]"));

        assertThat(Files.readString(files.page())).contains("2024年1月", "¥2.50");
        assertThat(home.resolve("cli/report.html")).hasSameBinaryContentAs(files.page());
        assertThat(home.resolve("job/report.html")).hasSameBinaryContentAs(files.page());
        assertThat(List.of(cliResult.err(), jobResult.err()))
                .allMatch(messages -> messages.contains("dormant_days is 120"));
    }

    @Test
    void sqlQueryGivesTheSameCsv() throws IOException {
        String query =
                "select title, rented_at from dw.fact_rental join dw.dim_film using (film_key) where rental_id = 1";
        try (Warehouse warehouse = Warehouse.at(databaseUrl)) {
            ExportService.exportQuery(warehouse, new BoundSql(query, List.of()), home.resolve("api.csv"));
        }
        cli.runSuccessfully("run", writeJob("steps: [{export: {sql: '" + query + "', to: job.csv}}]"));

        List<String> expectedLines = List.of("title,rented_at", "'=Alien,2024-01-10 10:00:00+08");
        assertThat(cli.runSuccessfully("sql", query, "--format", "csv").lines()).isEqualTo(expectedLines);
        assertThat(Files.readAllLines(home.resolve("job.csv"))).isEqualTo(expectedLines);
        assertThat(Files.readAllLines(home.resolve("api.csv"))).isEqualTo(expectedLines);
    }

    @Test
    void metricHasTheSameRows() throws IOException {
        MetricQueryResult result;
        try (Warehouse warehouse = Warehouse.at(databaseUrl)) {
            result = new QueryService(writeSettings(""), _ -> {})
                    .queryMetric(warehouse, MetricQuery.of(Metric.findByName("turnover"), MetricFilter.ALL));
        }

        assertThat(result.columns()).containsExactly("store_id", "film_id", "rentals", "copies", "turnover");
        assertThat(result.rows()).singleElement().hasToString("[1, 1, 2, 1, 2.00]");
        assertThat(cli.runSuccessfully("query", "turnover", "--format", "csv").lines())
                .containsExactly("store_id,film_id,rentals,copies,turnover", "1,1,2,1,2.00");
    }

    private Setting writeSettings(String yaml) throws IOException {
        Files.writeString(home.resolve("dvdw.yaml"), yaml);
        return SettingsFile.of(new Home(home), Map.of());
    }

    private Path writeJob(String yaml) throws IOException {
        return Files.writeString(home.resolve("job.yaml"), yaml);
    }
}
