package dvdw.source.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.model.SourceTable;
import dvdw.source.SourceFixture;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.SourceState;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RestSourceTest extends RestFixture {
    RestSourceTest() throws IOException {}

    @Test
    void feedResumesFromItsCursorAndFollowsAllLinks() {
        api.enqueue(200, "{'data': " + PERU + ", 'next': '" + api.getUrl() + "/country?after=8', 'cursor': 8}")
                .enqueue(200, "{'cursor': '9', 'next': null, 'data': " + CHILE + "}");
        SourceState state = new SourceState() {
            @Override
            public Optional<String> findCursor(SourceTable table) {
                return Optional.of("7&x");
            }
        };

        SourceFixture result = read("feed: true", state);

        assertThat(result.rows()).containsExactly("1|Peru", "2|Chile");
        assertThat(result.coverage()).containsExactly(new ReadCoverage.UpToCursor("9"));
        assertThat(api.requests).containsExactly("/v1/country?after=7%26x", "/v1/country?after=8");
        assertThat(api.tokens).containsOnly("Bearer sesame");
    }

    @Test
    void feedWithoutLinksIsRequestedUntilAPageIsEmpty() {
        api.enqueue(200, "{'data': " + PERU + ", 'cursor': 1}")
                .enqueue(200, "{'data': " + CHILE + ", 'cursor': 2}")
                .enqueue(200, "{'data': []}");

        SourceFixture result = read("feed: true");

        assertThat(result.rows()).containsExactly("1|Peru", "2|Chile");
        assertThat(result.coverage()).containsExactly(new ReadCoverage.UpToCursor("2"));
        assertThat(api.requests).containsExactly("/v1/country", "/v1/country?after=1", "/v1/country?after=2");
    }

    @Test
    void fewerRowsThanTheTotalFailUnlessTheTableShrankDuringTheRead() {
        api.enqueue(200, "{'data': " + CHILE + ", 'total': 2}").enqueue(200, "{'data': [], 'total': 2}");
        assertFails("api: {page_parameter: p}", "after 1 rows", "\"total\"", "api.first_page");

        api.enqueue(200, "{'data': " + CHILE + ", 'total': 2}").enqueue(200, "{'data': [], 'total': 1}");
        SourceFixture shrunk = read("api: {page_parameter: p}");

        assertThat(shrunk.coverage()).containsExactly(new ReadCoverage.Partial());
        assertThat(shrunk.warnings()).singleElement().asString().contains("was 2", "nothing was deleted");

        api.enqueue(200, "{'data': " + PERU + ", 'total': 1, 'account': 4711, 'next': false}");
        assertThat(read("").coverage()).hasOnlyElementsOfType(ReadCoverage.FullScan.class);
    }

    @Test
    void queryParameterInTheLocationChangesTheScope() {
        api.enqueue(200, PERU).enqueue(200, PERU);
        String yaml = "sources: {crm: {location: '" + api.getUrl() + "?region=south', tables: country}}";

        SourceFixture filtered = SourceFixture.of(
                RestSource.open(SourceFixture.parseSources(home, yaml, Map.of()).getFirst(), SourceState.NONE));

        assertThat(filtered.coverage())
                .hasOnlyElementsOfType(ReadCoverage.FullScan.class)
                .isNotEqualTo(read("").coverage());
    }

    @Test
    void numberedPaginationEndsAtAnEmptyPage() {
        api.enqueue(200, "{'result': {'items': " + PERU + "}}")
                .enqueue(200, CHILE)
                .enqueue(200, "[]");

        SourceFixture result = read("api: {page_parameter: p, first_page: 0, rows_field: result.items}");

        assertThat(result.rows()).containsExactly("1|Peru", "2|Chile");
        assertThat(result.coverage()).hasOnlyElementsOfType(ReadCoverage.FullScan.class);
        assertThat(api.requests).containsExactly("/v1/country?p=0", "/v1/country?p=1", "/v1/country?p=2");
    }

    @Test
    void linkHeadersAndRedirectsOnTheSameServerAreFollowed() {
        api.enqueue(301, "", "Location", "/v1/country/")
                .enqueue(200, PERU, "Link", "<?page=0>; rel=\"prev\", <?page=2>; rel=\"next\"")
                .enqueue(200, CHILE);

        assertThat(read("").rows()).containsExactly("1|Peru", "2|Chile");
        assertThat(api.requests).endsWith("/v1/country/?page=2");
    }

    @Test
    void transientErrorIsRetriedAfterTheRequestedDelayWithoutDuplicateRows() {
        api.enqueue(429, "", "Retry-After", "1")
                .enqueue(200, "{'data': " + PERU)
                .enqueue(200, PERU);
        Instant start = Instant.now();

        assertThat(read("").rows()).containsExactly("1|Peru");
        assertThat(Duration.between(start, Instant.now())).isGreaterThan(Duration.ofMillis(1400));
    }

    @Test
    void persistentErrorFailsTheRead() {
        api.enqueue(200, "{'data': " + PERU + ", 'next': '?page=2'}")
                .enqueue(503, "")
                .enqueue(503, "");
        assertFails("api: {retries: 1}", "crm/country, page 2", "status 503", "2 attempts");

        api.enqueue(NO_RESPONSE, "");
        assertFails("api: {retries: 0, timeout: 100ms}", "did not respond");

        api.enqueue(429, "", "Retry-After", "3600");
        assertFails("", "Retry-After of 60 minutes");

        api.enqueue(401, "{'error': 'sesame is wrong'}");
        assertFails("", "status 401", "token");
    }

    @Test
    void tokenIsNotSentToAnotherOrigin() {
        api.enqueue(200, "{'data': [], 'next': '" + otherOrigin.getUrl() + "/country'}");
        assertFails("", "another server");

        api.enqueue(302, "", "Location", otherOrigin.getUrl() + "/country");
        assertFails("", "another server");

        assertThat(otherOrigin.requests).isEmpty();
    }

    @Test
    void unconfiguredPaginationFailsTheRead() {
        api.enqueue(200, "{'items': " + PERU + "}");
        assertFails("", "api.rows_field");

        api.enqueue(200, "{'data': " + PERU + ", 'meta': {'total_pages': 3}}");
        assertFails("", "meta.total_pages", "api.page_parameter");

        api.enqueue(200, PERU, "X-Total-Count", "2");
        assertFails("", "X-Total-Count", "api.page_parameter");

        api.enqueue(200, "{'data': " + PERU + ", 'next': 2}");
        assertFails("", "api.page_parameter");

        api.enqueue(200, PERU).enqueue(200, PERU);
        assertFails("api: {page_parameter: ignored}", "repeats an earlier page");

        api.enqueue(200, PERU);
        assertFails("feed: true", "api.cursor_field");
    }

    @Test
    void compressedResponsesAreDecoded() throws IOException {
        var deflated = new ByteArrayOutputStream();
        try (var stream = new DeflaterOutputStream(deflated)) {
            stream.write(toJson(CHILE));
        }
        byte[] gzipped = gzip(toJson(PERU));
        api.enqueue(200, Arrays.copyOf(gzipped, gzipped.length - 4), "Content-Encoding", "gzip")
                .enqueue(200, gzipped, "Content-Encoding", "GZIP", "Link", "<?page=2>; rel=next")
                .enqueue(200, gzip(deflated.toByteArray()), "Content-Encoding", "deflate, x-gzip");
        assertReadsBothRows("/v1/country", "/v1/country?page=2");

        api.enqueue(200, PERU, "Content-Encoding", "br");
        assertFails("", "unsupported Content-Encoding");
    }

    @Test
    void sizeLimitAppliesBeforeAndAfterDecompression() throws IOException {
        byte[] oversized = new byte[InputSizeLimits.MAX_PAGE_BYTES + 1];
        api.enqueue(200, oversized).enqueue(200, gzip(oversized), "Content-Encoding", "gzip");

        assertFails("", "larger than 32 MB");
        assertFails("", "larger than 32 MB");
    }

    @Test
    void timeoutCoversTheBody() {
        api.enqueue(STALLED_BODY, "[");

        assertFails("api: {retries: 0, timeout: 300ms}", "did not respond within api.timeout");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Fri, 01 Mar 2024 10:00:07 GMT", "Friday, 01-Mar-24 10:00:07 GMT", "Fri Mar  1 10:00:07 2024"})
    void retryAfterDateIsRelativeToTheServerClock(String date) {
        var headers = Map.of("Date", List.of("Fri, 01 Mar 2024 10:00:00 GMT"), "Retry-After", List.of(date));

        assertThat(RetryAfter.parseDelay(HttpHeaders.of(headers, (_, _) -> true)))
                .contains(Duration.ofSeconds(7));
    }

    private static byte[] gzip(byte[] bytes) throws IOException {
        var compressed = new ByteArrayOutputStream();
        try (var stream = new GZIPOutputStream(compressed)) {
            stream.write(bytes);
        }
        return compressed.toByteArray();
    }
}
