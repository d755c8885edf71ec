package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class ServeCommandTest {
    @TempDir
    Path home;

    private final StringWriter out = new StringWriter();

    private String findPrintedValue(String label) {
        return Pattern.compile(label + ": +(\\S+)")
                .matcher(out.toString())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    @Test
    void printedLoopbackUrlAndLoginWorkAndAreNotLogged() throws Exception {
        String[] arguments =
                CliRunner.withNewWarehouse(home).buildArguments("serve").toArray(String[]::new);
        var serverThread = new Thread(() -> Dvdw.run(new PrintWriter(out), new PrintWriter(out), arguments));
        serverThread.start();
        try {
            await().atMost(Duration.ofSeconds(50))
                    .until(() -> !serverThread.isAlive() || out.toString().contains("Ctrl-C"));
            assertThat(out.toString()).startsWith("Console:  http://127.0.0.1:");
            var page = HttpClient.newHttpClient()
                    .send(
                            HttpRequest.newBuilder(URI.create(findPrintedValue("Console")))
                                    .build(),
                            HttpResponse.BodyHandlers.ofString());
            assertThat(page.body()).contains("No rentals yet");
            try (var reader =
                    DSL.using(findPrintedValue("URL"), findPrintedValue("User"), findPrintedValue("Password"))) {
                assertThat(reader.fetch("select * from dw.fact_rental")).isEmpty();
            }
        } finally {
            serverThread.interrupt();
            serverThread.join();
        }
        assertThat(home.resolve("logs/dvdw.0.log"))
                .content()
                .contains("serve:")
                .doesNotContain(URI.create(findPrintedValue("Console")).getPath(), findPrintedValue("Password"));
    }

    @Test
    void portOutOfRangeIsUsageError() {
        CliRunner.CommandResult result = CliRunner.withNewWarehouse(home).runCommand("serve", "--port", 70_000);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.err()).contains("--port must be");
    }
}
