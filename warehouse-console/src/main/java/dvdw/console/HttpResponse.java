package dvdw.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** An immutable HTTP response. Its headers forbid caching, framing and referrers, because the URL contains the token. */
final class HttpResponse {
    private static final String CSP_HEADER = "Content-Security-Policy";
    private static final String CSP = "default-src 'none'; style-src 'unsafe-inline'; img-src data:;"
            + " form-action 'self'; base-uri 'none'; frame-ancestors 'none'";
    private static final Map<String, String> SECURITY_HEADERS = Map.ofEntries(
            Map.entry(CSP_HEADER, CSP),
            Map.entry("Cache-Control", "no-store"),
            Map.entry("Referrer-Policy", "no-referrer"),
            Map.entry("X-Content-Type-Options", "nosniff"));

    private final int statusCode;
    private final Map<String, String> headers;
    private final byte[] body;

    private HttpResponse(int statusCode, Map<String, String> headers, byte[] body) {
        this.statusCode = statusCode;
        this.headers = headers;
        this.body = body;
    }

    static HttpResponse ofText(int statusCode, String text) {
        return new HttpResponse(statusCode, SECURITY_HEADERS, text.getBytes(UTF_8))
                .withHeader("Content-Type", "text/plain; charset=utf-8");
    }

    static HttpResponse ofHtml(int statusCode, String html) {
        return ofText(statusCode, html).withHeader("Content-Type", "text/html; charset=utf-8");
    }

    HttpResponse withHeader(String name, String value) {
        Map<String, String> newHeaders = new HashMap<>(headers);
        newHeaders.put(name, value);
        return new HttpResponse(statusCode, newHeaders, body);
    }

    /** Only the report needs scripts, for its charts. */
    HttpResponse withInlineScriptsAllowed() {
        return withHeader(CSP_HEADER, CSP + "; script-src 'unsafe-inline'");
    }

    /** If {@code isEnabled}, the browser reloads the page after one second. */
    HttpResponse withAutoRefresh(boolean isEnabled) {
        return isEnabled ? withHeader("Refresh", "1") : this;
    }

    void writeTo(HttpExchange exchange) throws IOException {
        headers.forEach(exchange.getResponseHeaders()::set);
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(statusCode, -1);
        } else {
            exchange.sendResponseHeaders(statusCode, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}
