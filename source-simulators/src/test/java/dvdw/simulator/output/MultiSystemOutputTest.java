package dvdw.simulator.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.simulator.Simulator;
import dvdw.simulator.model.Plan;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.Charset;
import java.nio.charset.MalformedInputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MultiSystemOutputTest {
    @TempDir
    static Path directory;

    private static Simulator simulator;
    private static MultiSystemOutput.RunningSystems running;
    private static String feedUrl;
    private static String token;

    @BeforeAll
    static void simulateOneWeekWithSixStores() {
        var home = new Home(directory).create();
        simulator = Simulator.inHome(home);
        running = new MultiSystemOutput(home)
                .startSystems(() -> simulator.findManifest().orElseThrow());
        simulator.create(new Plan(3, 1400, 7));
        feedUrl = running.getVariables().get("SIM_CUSTOMERS_URL");
        token = running.getVariables().get("SIM_CUSTOMERS_TOKEN");
    }

    @AfterAll
    static void stopSystems() {
        running.close();
    }

    @Test
    void feedReturnsEachRowOnceAndResumesFromItsCursor() throws Exception {
        simulator.advance(1);
        String first = sendGet(feedUrl + "/customer", token).body();
        String last = sendGet(extractField("next", first), token).body();
        assertThat(countRows(first)).isEqualTo(2000);
        assertThat(countRows(last)).isPositive();
        assertThat(last).contains("\"next\":null");

        long changes = simulator.advance(3).rows().get(SakilaTable.CUSTOMER);

        assertThat(countRows(sendGet(feedUrl + "/customer?after=" + extractField("cursor", last), token)
                        .body()))
                .isEqualTo(changes);
    }

    @Test
    void feedRejectsAnInvalidTokenTableOrCursor() throws Exception {
        assertThat(sendGet(feedUrl + "/customer", "wrong").statusCode()).isEqualTo(401);
        assertThat(sendGet(feedUrl + "/rental", token).statusCode()).isEqualTo(404);
        assertThat(sendGet(feedUrl + "/customer?after=yesterday", token).statusCode())
                .isEqualTo(400);
    }

    @Test
    void flakyFeedSucceedsOnRetry() throws Exception {
        simulator.advance(1, Fault.FLAKY_API);

        HttpResponse<String> first = sendGet(feedUrl + "/city", token);
        assertThat(first.statusCode()).isEqualTo(503);
        assertThat(first.headers().firstValue("Retry-After")).isPresent();
        assertThat(sendGet(feedUrl + "/city", token).body()).contains("Harrowmere");
    }

    @Test
    void actorFileIsEncodedInGbk() throws IOException {
        Path actors = directory.resolve("simulation/films/actor_2015-01-07.csv");

        assertThatThrownBy(() -> Files.readString(actors)).isInstanceOf(MalformedInputException.class);
        assertThat(Files.readString(actors, Charset.forName("GBK"))).containsPattern("\\p{IsHan}");
    }

    @Test
    void weeklyWorkbookContainsTheFullRoster() throws IOException {
        simulator.advance(7);

        try (var workbook =
                new XSSFWorkbook(Files.newInputStream(directory.resolve("simulation/roster/roster_2015-01-12.xlsx")))) {
            assertThat(workbook.getSheet("store").getLastRowNum()).isEqualTo(6);
            assertThat(workbook.getSheet("staff").getLastRowNum()).isGreaterThanOrEqualTo(24);
        }
    }

    @Test
    void homeWithUserSettingsIsRefusedAndUnchanged(@TempDir Path userHome) throws IOException {
        Files.writeString(userHome.resolve("dvdw.yaml"), "timezone: UTC\n");

        assertThatThrownBy(() -> Simulator.inHome(new Home(userHome)).create(Plan.DEMO))
                .hasMessageContaining("was not written by the simulator");
        assertThat(userHome.toFile().list()).containsExactly("dvdw.yaml");
    }

    private static HttpResponse<String> sendGet(String url, String bearer) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(url)).header("Authorization", "Bearer " + bearer);
        return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
    }

    private static String extractField(String name, String page) {
        return Pattern.compile("\"" + name + "\":\"([^\"]+)\"")
                .matcher(page)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static long countRows(String page) {
        return Pattern.compile("\"customer_id\"").matcher(page).results().count();
    }
}
