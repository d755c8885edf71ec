package dvdw.console;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dvdw.api.access.RandomTokens;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.security.MessageDigest;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Checks a request's host, token and method. The token is the first path segment and not a cookie, which a browser
 * would also send to other ports of this host. The {@code Host} check prevents DNS rebinding.
 */
final class AccessFilter {
    private static final int TOKEN_BYTE_COUNT = 16;

    private final String rootPath = "/" + RandomTokens.generateHex(TOKEN_BYTE_COUNT) + "/";
    private final Set<String> allowedHosts = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]"));
    private final String allowHostCommand;

    AccessFilter(ConsoleOptions options) {
        options.allowedHosts().forEach(host -> allowedHosts.add(normalizeHost(host)));
        this.allowHostCommand = options.hints().allowHost();
    }

    String getRootPath() {
        return rootPath;
    }

    /** The error response for a request that must be denied; empty if it is allowed. */
    Optional<HttpResponse> findDenial(HttpExchange exchange) {
        if (!hasAllowedHost(exchange)) {
            return Optional.of(HttpResponse.ofText(
                    HTTP_FORBIDDEN,
                    "The Host header does not name an allowed host. To allow it, run `" + allowHostCommand + "`."));
        }
        String path = getRawPath(exchange);
        String pathPrefix = path.substring(0, Math.min(path.length(), rootPath.length()));
        if (!MessageDigest.isEqual(pathPrefix.getBytes(UTF_8), rootPath.getBytes(UTF_8))) {
            return Optional.of(HttpResponse.ofText(
                    HTTP_FORBIDDEN,
                    "The access token is missing or invalid. Open the full URL that `dvdw serve` printed;"
                            + " it changes at each start."));
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Optional.of(HttpResponse.ofText(HTTP_BAD_METHOD, "The console is read-only.")
                    .withHeader("Allow", "GET, HEAD"));
        }
        return Optional.empty();
    }

    /** The path after the token, for an allowed request. */
    String getPagePath(HttpExchange exchange) {
        return getRawPath(exchange).substring(rootPath.length());
    }

    private static String getRawPath(HttpExchange exchange) {
        return String.valueOf(exchange.getRequestURI().getRawPath());
    }

    private boolean hasAllowedHost(HttpExchange exchange) {
        List<String> hostHeaders = exchange.getRequestHeaders().getOrDefault("Host", List.of());
        if (hostHeaders.size() != 1) {
            return false;
        }
        String host = normalizeHost(hostHeaders.getFirst());
        InetAddress localAddress = exchange.getLocalAddress().getAddress();
        try {
            // An IPv6 address has many text forms. getByName parses a bracketed literal without a DNS lookup.
            return allowedHosts.contains(host)
                    || host.equals(localAddress.getHostAddress())
                    || (host.matches("\\[[0-9a-f]*:[0-9a-f:.]*]")
                            && InetAddress.getByName(host).equals(localAddress));
        } catch (UnknownHostException e) {
            return false;
        }
    }

    /** Removes the port, which a tunnel or a proxy may change. */
    private static String normalizeHost(String host) {
        return host.strip().toLowerCase(Locale.ROOT).replaceFirst(":\\d+$", "");
    }
}
