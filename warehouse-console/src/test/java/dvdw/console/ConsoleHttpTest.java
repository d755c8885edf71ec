package dvdw.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dvdw.analytics.AnalyticsSettings;
import dvdw.analytics.report.ReportRequest;
import dvdw.load.SourceRowBuilder;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the console at the HTTP level. */
@Timeout(60)
class ConsoleHttpTest {
    private static final ConsoleFixture SHARED_FIXTURE = new ConsoleFixture().withSampleData();
    private static final String ROOT_PATH = SHARED_FIXTURE.console.getUrl().getPath();

    @AfterAll
    static void closeFixture() {
        SHARED_FIXTURE.close();
    }

    /** Uses a socket, because HttpClient does not allow setting the Host header. */
    private static String sendRequest(ConsoleFixture fixture, String request, String host) throws IOException {
        URI url = fixture.console.getUrl();
        try (var socket = new Socket(url.getHost(), url.getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nHost: " + host + "\r\nConnection: close\r\n\r\n").getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Polls while the report is pending (status 202). */
    private static String fetchPage(ConsoleFixture fixture, String page) {
        return await().atMost(Duration.ofSeconds(50))
                .pollDelay(Duration.ZERO)
                .until(
                        () -> sendRequest(
                                fixture, "GET " + fixture.console.getUrl().getPath() + page, "localhost"),
                        response -> !response.startsWith("HTTP/1.1 202"));
    }

    @Test
    void requestWithoutFullTokenIsForbidden() throws IOException {
        String truncatedToken = ROOT_PATH.substring(0, ROOT_PATH.length() - 2);
        for (String path : List.of(
                "/", "/people", truncatedToken + "/people", truncatedToken + "x/people", "/x" + ROOT_PATH + "people")) {
            assertThat(sendRequest(SHARED_FIXTURE, "GET " + path, "localhost"))
                    .startsWith("HTTP/1.1 403")
                    .doesNotContain("Ada", ROOT_PATH);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9000, 200",
        "127.0.0.1, 200",
        "[::1]:9000, 200",
        "reports.EXAMPLE, 200",
        "other.example, 403",
        "localhost.other.example, 403",
        "127.0.0.1.other.example:80, 403",
        "[::2], 403",
        "'', 403"
    })
    void onlyAllowedHostsAreServed(String host, int statusCode) throws IOException {
        assertThat(sendRequest(SHARED_FIXTURE, "GET " + ROOT_PATH + "people", host))
                .startsWith("HTTP/1.1 " + statusCode);
    }

    @Test
    void pagesShowCommandHintsOfTheCaller() throws IOException {
        assertThat(sendRequest(SHARED_FIXTURE, "GET " + ROOT_PATH, "other.example"))
                .contains("allow-command");
        assertThat(fetchPage(SHARED_FIXTURE, "rejects")).contains("dismiss-command", "export-open-command");
        assertThat(fetchPage(SHARED_FIXTURE, "rejects?batch=1")).contains("export-all-command");
    }

    @ParameterizedTest
    @ValueSource(strings = {"POST", "PUT", "DELETE"})
    void writeMethodsAreNotAllowed(String method) throws IOException {
        assertThat(sendRequest(SHARED_FIXTURE, method + " " + ROOT_PATH + "runs", "localhost"))
                .startsWith("HTTP/1.1 405");
    }

    @Test
    void securityHeadersPreventTokenLeaks() {
        assertThat(fetchPage(SHARED_FIXTURE, "people"))
                .containsIgnoringCase("Referrer-Policy: no-referrer")
                .containsIgnoringCase("Cache-Control: no-store")
                .contains("frame-ancestors 'none'")
                .doesNotContain("script-src", ROOT_PATH);
    }

    @ParameterizedTest
    @CsvSource({
        "?month=soon, 400, month must be a month",
        "?month=1999-01, 400, no rentals or payments in 1999-01",
        "?store=9, 400, no store 9",
        "batch, 400, id is required",
        "batch?id=1%20or%201, 400, id must be an integer",
        "batch?id=99999999999, 404, No page or record exists",
        "job?id=1, 404, No page or record exists",
        "customer?id=9, 404, No page or record exists",
        "../dvdw.yaml, 404, No page or record exists",
        "runs?page=2147483647, 200, No runs to show",
        "rejects?table=%27, 200, No rejected rows",
        "people?find=%27%25%5C%00%3F%7B0%7D, 200, No matches"
    })
    void invalidUrlReturnsStatusAndMessage(String page, int statusCode, String expectedText) {
        assertThat(fetchPage(SHARED_FIXTURE, page))
                .startsWith("HTTP/1.1 " + statusCode)
                .contains(expectedText);
    }

    @Test
    void emptyWarehouseServesEveryPageAndReportAfterFirstLoad() {
        try (var fixture = new ConsoleFixture()) {
            for (String page : List.of("runs", "quality", "rejects", "people")) {
                assertThat(fetchPage(fixture, page)).startsWith("HTTP/1.1 200");
            }
            assertThat(fetchPage(fixture, "")).contains("No rentals yet");

            assertThat(fetchPage(fixture.withSampleData(), "")).contains("<h1>February 2024</h1>");
        }
    }

    @Test
    void changedThresholdInvalidatesCachedReport() {
        assertThat(fetchPage(SHARED_FIXTURE, "")).doesNotContain("777 days");

        SHARED_FIXTURE.warehouseFixture.writeSettings("analytics: {dormant_days: 777}");
        AnalyticsSettings.apply(
                SettingsFile.of(SHARED_FIXTURE.warehouseFixture.home(), Map.of()),
                SHARED_FIXTURE.warehouseFixture.warehouse());

        assertThat(fetchPage(SHARED_FIXTURE, "")).contains("777 days");
    }

    @Test
    void paginationListsEveryRowOnce() {
        try (var fixture = new ConsoleFixture()) {
            fixture.warehouseFixture.load(IntStream.rangeClosed(7001, 7051)
                    .mapToObj(id -> SourceRowBuilder.rental(id, "2024-01-10"))
                    .toList());

            assertThat(fetchPage(fixture, "customer?id=1"))
                    .contains("1 version and 51 rentals", ">7051<", ">7002<", "customer?id=1&amp;page=2")
                    .doesNotContain(">7001<");
            assertThat(fetchPage(fixture, "customer?id=1&page=2"))
                    .contains(">7001<")
                    .doesNotContain(">7002<", "page=3");
        }
    }

    @Test
    void pendingBatchWithoutLoadLockIsInterrupted() {
        try (var fixture = new ConsoleFixture()) {
            fixture.warehouseFixture
                    .warehouse()
                    .dslContext()
                    .execute("insert into etl.batch (kind, started_at) values ('load', now())");

            assertThat(fetchPage(fixture, "batch?id=1"))
                    .contains(">interrupted<")
                    .doesNotContain("Refresh:");
        }
    }

    @Test
    void portInUseFailsWithRemedies() {
        var boundAddress = new InetSocketAddress(
                "127.0.0.1", SHARED_FIXTURE.console.getUrl().getPort());
        var options = new ConsoleOptions(boundAddress, Set.of(), ConsoleFixture.HINTS);

        assertThatThrownBy(
                        () -> Console.start(SHARED_FIXTURE.warehouseFixture.warehouse(), ReportRequest.LATEST, options))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.remedies())
                                .extracting(Remedy::parameter)
                                .containsExactly(Parameter.PORT, Parameter.BIND_ADDRESS))
                .hasMessageContaining("port " + boundAddress.getPort());
    }
}
