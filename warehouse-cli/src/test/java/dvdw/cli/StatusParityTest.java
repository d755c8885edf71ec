package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.opencsv.CSVReaderHeaderAware;
import dvdw.analytics.report.ReportRequest;
import dvdw.api.paging.PageRequest;
import dvdw.api.rejects.OpenRejectCount;
import dvdw.api.rejects.RejectFilter;
import dvdw.api.rejects.RejectKind;
import dvdw.api.rejects.RejectService;
import dvdw.api.status.StatusService;
import dvdw.console.Console;
import dvdw.console.ConsoleOptions;
import dvdw.console.view.CommandHints;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.io.StringReader;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The service, the CLI and the console must report the same batches and the same rejects. */
@Timeout(120)
class StatusParityTest {
    private static final String PAYMENT_HEADER =
            "payment_id,customer_id,staff_id,rental_id,amount,payment_date,last_update\n";

    private static CliRunner cli;
    private static Warehouse warehouse;
    private static Console console;

    /**
     * Batch 1 rejects lines 3 to 5 and stages the other three, of which line 6 conflicts with line 7. Batch 2 corrects
     * line 3, and line 4 is then dismissed. Batch 3 is pending, but no process holds the load lock.
     */
    @BeforeAll
    static void loadBatches(@TempDir Path home, @TempDir Path export) throws IOException {
        cli = CliRunner.withNewWarehouse(home);
        loadPayments(export, "1:2.99", "2:two", "3:three", "4:four", "5:1.00", "5:2.00");
        loadPayments(export, "2:2.00");
        cli.runSuccessfully(
                "rejects",
                "--dismiss",
                cli.fetchCsvRows("select error_id from etl.error_log where line = 4")
                        .getFirst());
        warehouse = Warehouse.at(cli.databaseUrl());
        warehouse.dslContext().execute("insert into etl.batch (kind, started_at) values ('load', now())");
        console = Console.start(
                warehouse,
                ReportRequest.LATEST,
                new ConsoleOptions(new InetSocketAddress("127.0.0.1", 0), Set.of(), new CommandHints("", "", "", "")));
    }

    @AfterAll
    static void closeResources() {
        console.close();
        warehouse.close();
    }

    @Test
    void batchStatusesAndRowCountsAgree() throws Exception {
        List<String> expected = List.of("3,interrupted,,,", "2,published,1,1,0", "1,published,6,3,3");

        assertThat(new StatusService(warehouse).listBatches())
                .map(batch -> joinValues(
                        batch.id(),
                        batch.status().name().toLowerCase(Locale.ROOT),
                        batch.rowCounts().read(),
                        batch.rowCounts().loaded(),
                        batch.rowCounts().rejected()))
                .isEqualTo(expected);
        assertThat(fetchCliRows("status", "batch_id", "status", "read", "loaded", "rejected"))
                .isEqualTo(expected);
        String countCell = "\\s*<td class=\"n\">(\\d+)?</td>";
        assertThat(fetchConsoleRows("runs", ">Batch (\\d+)<.*?badge \\w+\">(\\w+)<.*?</i></td>" + countCell.repeat(3)))
                .isEqualTo(expected);
    }

    @Test
    void openRejectsAgree() throws Exception {
        List<String> expected = List.of("payment,5,rejected", "payment,6,conflict");

        assertThat(new RejectService(warehouse)
                        .listEntries(RejectFilter.OPEN, PageRequest.UNPAGED)
                        .entries()
                        .rows())
                .map(entry ->
                        joinValues(entry.table(), entry.line(), entry.kind().getCode()))
                .isEqualTo(expected);
        assertThat(fetchCliRows("rejects", "table", "line", "kind")).isEqualTo(expected);
        assertThat(fetchConsoleRows("rejects", "<small>(\\w+), line (\\d+)<.*?badge \\w+\">(\\w+)<"))
                .isEqualTo(expected);
    }

    @Test
    void openRejectCountsAgree() throws Exception {
        assertThat(new RejectService(warehouse).listOpenCounts())
                .containsExactly(
                        new OpenRejectCount("payment", RejectKind.REJECTED, 1),
                        new OpenRejectCount("payment", RejectKind.CONFLICT, 1));
        assertThat(cli.runCommand("status", "batches").err()).contains(": payment 1 rejected, payment 1 conflict.");
        assertThat(fetchConsoleRows("quality", ">(\\d+) open rejects<")).containsExactly("2");
    }

    /** Each payment is {@code id:amount}. */
    private static void loadPayments(Path export, String... payments) throws IOException {
        Files.writeString(
                export.resolve("payment.csv"),
                Stream.of(payments)
                        .map(payment -> payment.replace(":", ",1,1,,") + ",2024-01-10 10:00:00,2024-01-10 10:00:00\n")
                        .collect(Collectors.joining("", PAYMENT_HEADER, "")));
        cli.runSuccessfully("load", export);
    }

    private static List<String> fetchCliRows(String command, String... columns) throws Exception {
        try (var reader = new CSVReaderHeaderAware(new StringReader(cli.runSuccessfully(command, "--format", "csv")))) {
            List<String> rows = new ArrayList<>();
            for (String[] row = reader.readNext(columns); row != null; row = reader.readNext(columns)) {
                rows.add(String.join(",", row));
            }
            return rows;
        }
    }

    /** The groups of each match of {@code rowPattern} in the page's HTML. */
    private static List<String> fetchConsoleRows(String page, String rowPattern) throws Exception {
        try (var client = HttpClient.newHttpClient()) {
            var request = HttpRequest.newBuilder(console.getUrl().resolve(page)).build();
            String html =
                    client.send(request, HttpResponse.BodyHandlers.ofString()).body();
            return Pattern.compile(rowPattern, Pattern.DOTALL)
                    .matcher(html)
                    .results()
                    .map(StatusParityTest::joinGroups)
                    .toList();
        }
    }

    private static String joinGroups(MatchResult match) {
        return joinValues(IntStream.rangeClosed(1, match.groupCount())
                .mapToObj(match::group)
                .toArray());
    }

    private static String joinValues(@Nullable Object... values) {
        return Stream.of(values).map(value -> Objects.toString(value, "")).collect(Collectors.joining(","));
    }
}
