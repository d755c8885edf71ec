package dvdw.source.rest;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dvdw.source.config.ApiSettings;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.config.SourceConnectionInfo;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;

/** Fetches pages from a single origin. Its messages contain no URL and no body, because either may be secret. */
final class ApiClient implements AutoCloseable {
    private static final Set<Integer> RETRIABLE_STATUS_CODES = Set.of(408, 429, 500, 502, 503, 504);
    private static final Set<Integer> REDIRECT_STATUS_CODES = Set.of(301, 302, 303, 307, 308);
    private static final int MAX_REDIRECTS = 5;
    private static final Duration INITIAL_BACKOFF = Duration.ofMillis(250);
    private static final Duration MAX_BACKOFF = Duration.ofSeconds(32);
    private static final Duration MAX_RETRY_AFTER = Duration.ofMinutes(5);
    /** A negative delay makes Failsafe apply its backoff. */
    private static final Duration USE_BACKOFF = Duration.ofMillis(-1);

    /** A response after which another attempt may succeed. */
    private static final class RetriableException extends IOException {
        private static final long serialVersionUID = 1;
        private final Duration delay;

        RetriableException(String problem, Duration delay) {
            super(problem);
            this.delay = delay;
        }
    }

    private final HttpClient http;
    private final RetryPolicy<Optional<ApiResponse>> retryPolicy;
    private final URI sourceUrl;
    private final ApiSettings api;
    private final Optional<String> authorization;

    ApiClient(SourceSettings settings) {
        SourceConnectionInfo connectionInfo = settings.connectionInfo().get();
        this.api = settings.api();
        this.sourceUrl = parseUrl(connectionInfo.location())
                .filter(uri -> uri.getHost() != null)
                .orElseThrow(() -> Failure.usage("The location of " + settings + " is not a valid URL."));
        this.authorization = connectionInfo
                .token()
                .map(token -> "Bearer " + token.strip())
                .or(() -> connectionInfo
                        .user()
                        .map(user -> user + ":" + connectionInfo.password().orElse(""))
                        .or(() -> Optional.ofNullable(sourceUrl.getUserInfo()))
                        .map(credentials -> "Basic "
                                + Base64.getEncoder().encodeToString(credentials.getBytes(StandardCharsets.UTF_8))));
        if (authorization.filter(header -> !header.matches("[ -~]+")).isPresent()) {
            throw Failure.usage("The token of " + settings
                    + " contains a line break or another character that is invalid in an HTTP header.");
        }
        this.retryPolicy = RetryPolicy.<Optional<ApiResponse>>builder()
                .handle(IOException.class)
                .withMaxRetries(api.maxRetries())
                .withBackoff(INITIAL_BACKOFF, MAX_BACKOFF)
                .withDelayFn(
                        attempt -> attempt.getLastException() instanceof RetriableException e ? e.delay : USE_BACKOFF)
                .build();
        // Redirects are followed here, so that the Authorization header reaches no other server.
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .build();
    }

    /** The URL of a table, with the query parameters of the base URL. */
    URI buildTableUrl(String path) {
        String query = sourceUrl.getRawQuery() == null ? "" : "?" + sourceUrl.getRawQuery();
        String root = sourceUrl.getScheme() + "://" + sourceUrl.getRawAuthority() + sourceUrl.getRawPath();
        return parseUrl(root.replaceFirst("/+$", "") + "/" + path
                        + (path.contains("?") ? query.replace('?', '&') : query))
                .orElseThrow(() -> Failure.usage("The table name \"" + path + "\" cannot be part of a URL."));
    }

    static URI addQueryParameter(URI url, String parameter, String value) {
        return URI.create(url + (url.getRawQuery() == null ? "?" : "&")
                + URLEncoder.encode(parameter, StandardCharsets.UTF_8) + "="
                + URLEncoder.encode(value, StandardCharsets.UTF_8));
    }

    /** Resolves {@code link} against {@code baseUrl}, and throws unless the result has the source's origin. */
    URI resolveSameOriginLink(URI baseUrl, String link, String extractName) {
        return resolve(baseUrl, link)
                .filter(target -> sourceUrl.getScheme().equalsIgnoreCase(target.getScheme())
                        && sourceUrl.getHost().equalsIgnoreCase(target.getHost())
                        && getEffectivePort(sourceUrl) == getEffectivePort(target))
                .orElseThrow(
                        () -> Failure.failed(extractName + " links to another server, or to an invalid URL. The link"
                                + " was not followed. If the API has moved, change its location."));
    }

    static Optional<URI> resolve(URI baseUrl, String link) {
        // URI.resolve would drop the last part of the path before a bare query.
        return parseUrl(link.startsWith("?") ? baseUrl.getRawPath() + link : link)
                .map(baseUrl::resolve);
    }

    private static int getEffectivePort(URI url) {
        int defaultPort = "https".equalsIgnoreCase(url.getScheme()) ? 443 : 80;
        return url.getPort() < 0 ? defaultPort : url.getPort();
    }

    private static Optional<URI> parseUrl(String text) {
        try {
            return Optional.of(URI.create(text));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Empty if the response status is 404. */
    Optional<ApiResponse> fetchWithRetries(PageRequest request, String extractName) {
        try {
            return Failsafe.with(retryPolicy).get(() -> fetchPage(request, extractName));
        } catch (FailsafeException e) {
            if (e.getCause() instanceof IOException cause) {
                throw Failure.failed(extractName + " " + describeError(cause)
                        + (api.maxRetries() > 0 ? ", in " + (api.maxRetries() + 1) + " attempts" : "")
                        + ". Check the API, then load again.");
            }
            Thread.currentThread().interrupt();
            throw Failure.failed("The load was interrupted.");
        }
    }

    private static String describeError(IOException error) {
        return switch (error) {
            case RetriableException _ -> String.valueOf(error.getMessage());
            case HttpTimeoutException _ -> "did not respond within api.timeout";
            default ->
                "could not be reached, or closed the connection ("
                        + error.getClass().getSimpleName() + ")";
        };
    }

    private Optional<ApiResponse> fetchPage(PageRequest request, String extractName)
            throws IOException, InterruptedException {
        HttpResponse<byte[]> response = send(request, extractName);
        for (int redirectCount = 0;
                redirectCount < MAX_REDIRECTS && REDIRECT_STATUS_CODES.contains(response.statusCode());
                redirectCount++) {
            URI target = resolveSameOriginLink(
                    response.uri(), response.headers().firstValue("Location").orElse(""), extractName);
            response = send(new PageRequest(target, request.range()), extractName);
        }
        int status = response.statusCode();
        if (status == 200 || status == 203 || status == 206) {
            ApiPage page =
                    parsePage(ContentCodings.decode(response.body(), response.headers(), extractName), extractName);
            return Optional.of(ApiResponse.of(response.uri(), response.headers(), page, status == 206, extractName));
        }
        if (status == 416 && request.range().isPresent()) {
            // The range starts after the last row.
            ApiPage empty = parsePage("[]".getBytes(StandardCharsets.UTF_8), extractName);
            return Optional.of(ApiResponse.of(response.uri(), response.headers(), empty, false, extractName));
        }
        if (status == 404) {
            return Optional.empty();
        }
        if (RETRIABLE_STATUS_CODES.contains(status)) {
            Duration delay = RetryAfter.parseDelay(response.headers()).orElse(USE_BACKOFF);
            if (delay.compareTo(MAX_RETRY_AFTER) > 0) {
                throw Failure.failed(
                        "%s sent a Retry-After of %s minutes, which exceeds the maximum of %s. Retry the load later."
                                .formatted(extractName, delay.toMinutes(), MAX_RETRY_AFTER.toMinutes()));
            }
            throw new RetriableException("responded with status " + status, delay);
        }
        throw Failure.failed(extractName + " responded with status " + status + ". Check the source's "
                + (status == 401 || status == 403 ? "token" : "location and api settings") + " in dvdw.yaml.");
    }

    /** The timeout covers the connection, the headers and the whole body. */
    private HttpResponse<byte[]> send(PageRequest request, String extractName)
            throws IOException, InterruptedException {
        HttpRequest.Builder builder = HttpRequest.newBuilder(request.url())
                .header("Accept", "application/json")
                .header("Accept-Encoding", ContentCodings.ACCEPTED);
        authorization.ifPresent(value -> builder.header("Authorization", value));
        request.range().ifPresent(value -> builder.header("Range", value));
        Future<HttpResponse<byte[]>> exchange = http.sendAsync(builder.build(), _ -> createBodySubscriber(extractName));
        try {
            return exchange.get(api.timeout().toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new HttpTimeoutException("api.timeout");
        } catch (ExecutionException e) {
            throw switch (e.getCause()) {
                case Failure tooLarge -> throw tooLarge;
                case IOException cause -> cause;
                case null, default -> new IOException(e);
            };
        } finally {
            exchange.cancel(true);
        }
    }

    private static HttpResponse.BodySubscriber<byte[]> createBodySubscriber(String extractName) {
        var body = new ByteArrayOutputStream();
        return HttpResponse.BodySubscribers.mapping(
                HttpResponse.BodySubscribers.ofByteArrayConsumer(chunk -> {
                    chunk.ifPresent(body::writeBytes);
                    ContentCodings.requireWithinLimit(body.size(), extractName);
                }),
                _ -> body.toByteArray());
    }

    private ApiPage parsePage(byte[] body, String extractName) throws RetriableException {
        try {
            return new ApiPage(body, api.rowsField());
        } catch (StreamConstraintsException e) {
            throw Failure.refused(extractName + " is nested over " + InputSizeLimits.MAX_JSON_DEPTH
                    + " deep, or has a value that is too long.");
        } catch (StreamReadException e) {
            throw new RetriableException("is truncated, or is not valid JSON", USE_BACKOFF);
        }
    }

    @Override
    public void close() {
        http.shutdownNow();
    }
}
