package dvdw.source.rest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dvdw.source.SourceFixture;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.SourceState;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** A scripted HTTP server, and a source that reads its table country. */
abstract class RestFixture {
    static final String PERU = "[{'country_id': 1, 'country': 'Peru'}]";
    static final String CHILE = "[{'country_id': 2, 'country': 'Chile'}]";
    static final int NO_RESPONSE = 0;
    static final int STALLED_BODY = 1;

    /** Sends its queued responses in order, and then 404. */
    static final class MockApi {
        record Response(int status, byte[] body, String... headers) {}

        final List<String> requests = new CopyOnWriteArrayList<>();
        final List<String> tokens = new CopyOnWriteArrayList<>();
        final List<String> ranges = new CopyOnWriteArrayList<>();
        final Queue<Response> responses = new ConcurrentLinkedQueue<>();
        final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);

        MockApi() throws IOException {
            server.createContext("/", exchange -> {
                requests.add(exchange.getRequestURI().toString());
                tokens.add(exchange.getRequestHeaders().getFirst("Authorization"));
                ranges.add(exchange.getRequestHeaders().getFirst("Range"));
                Response response = Optional.ofNullable(responses.poll()).orElse(new Response(404, new byte[0]));
                if (response.status == NO_RESPONSE) {
                    return;
                }
                for (int index = 0; index < response.headers.length; index += 2) {
                    exchange.getResponseHeaders().add(response.headers[index], response.headers[index + 1]);
                }
                exchange.sendResponseHeaders(response.status == STALLED_BODY ? 200 : response.status, 0);
                exchange.getResponseBody().write(response.body);
                exchange.getResponseBody().flush();
                if (response.status != STALLED_BODY) {
                    exchange.close();
                }
            });
            server.start();
        }

        MockApi enqueue(int status, String body, String... headers) {
            return enqueue(status, toJson(body), headers);
        }

        MockApi enqueue(int status, byte[] body, String... headers) {
            responses.add(new Response(status, body, headers));
            return this;
        }

        String getUrl() {
            return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
        }
    }

    @TempDir
    Path home;

    final MockApi api = new MockApi();
    final MockApi otherOrigin = new MockApi();

    RestFixture() throws IOException {}

    @AfterEach
    void stopServers() {
        api.server.stop(0);
        otherOrigin.server.stop(0);
    }

    void assertReadsBothRows(String... expectedLaterRequests) {
        SourceFixture result = read("");

        assertThat(result.rows()).containsExactly("1|Peru", "2|Chile");
        assertThat(result.coverage()).hasOnlyElementsOfType(ReadCoverage.FullScan.class);
        assertThat(api.requests.subList(1, api.requests.size())).containsExactly(expectedLaterRequests);
    }

    static byte[] toJson(String singleQuoted) {
        return singleQuoted.replace('\'', '"').getBytes(StandardCharsets.UTF_8);
    }

    void assertFails(String settings, String... expectedMessageParts) {
        assertThatThrownBy(() -> read(settings))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll(expectedMessageParts)
                .hasMessageNotContaining("sesame");
    }

    SourceFixture read(String settings) {
        return read(settings, SourceState.NONE);
    }

    SourceFixture read(String settings, SourceState state) {
        String yaml = "sources: {crm: {location: '${URL}', token: '${TOKEN}', tables: country, " + settings + "}}";
        var source = SourceFixture.parseSources(home, yaml, Map.of("URL", api.getUrl(), "TOKEN", "sesame"));
        return SourceFixture.of(RestSource.open(source.getFirst(), state));
    }
}
