package dvdw.source.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import dvdw.warehouse.UrlRedactor;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Connects with MariaDB's driver, given a URL that may have been written for MySQL Connector/J. */
final class MySqlConnector {
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)jdbc:mariadb://(localhost|127(\\.\\d+){3}|\\[::1])(:\\d+)?/.*");
    private static final Pattern PERCENT_ESCAPES = Pattern.compile("(?:[^%]|%\\p{XDigit}{2})*+");
    private static final String SSL_MODE = "sslMode";

    private MySqlConnector() {}

    static Connection connect(SourceSettings settings) throws SQLException {
        String[] urlAndQuery = settings.location()
                .replaceFirst("^jdbc:mysql:", "jdbc:mariadb:")
                .split("\\?", 2);
        String url = urlAndQuery[0];
        // The driver would take user:password@ for a host name, and show it.
        if (!url.equals(UrlRedactor.getLocation(url)) || !url.matches(".*//[^/]*/.+")) {
            throw Failure.usage(settings.redactedLocation() + " is not the JDBC URL of a MySQL database. Write it as"
                    + " jdbc:mysql://localhost:3306/shop and add user and password as parameters.");
        }
        Map<String, String> options = buildOptions(settings, url, urlAndQuery.length > 1 ? urlAndQuery[1] : "");
        if (!"PREFERRED".equalsIgnoreCase(options.get(SSL_MODE))) {
            return connect(url, options);
        }
        // The driver lacks this mode: TLS without certificate validation if the server offers TLS, else plain text.
        try {
            options.put(SSL_MODE, "trust");
            return connect(url, options);
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                throw e;
            }
            options.put(SSL_MODE, "disable");
            return connect(url, options);
        }
    }

    private static Connection connect(String url, Map<String, String> options) throws SQLException {
        var properties = new Properties();
        properties.putAll(options);
        return DriverManager.getConnection(url, properties);
    }

    private static Map<String, String> buildOptions(SourceSettings settings, String url, String query) {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        settings.credentials().forEach((name, value) -> options.put((String) name, (String) value));
        for (String parameter : query.split("&", -1)) {
            String[] nameAndValue = parameter.split("=", 2);
            options.put(nameAndValue[0], nameAndValue.length > 1 ? decodePercentEscapes(nameAndValue[1]) : "");
        }
        options.put("tinyInt1isBit", "false");
        options.put("yearIsDateType", "false");
        options.put("allowLocalInfile", "false");
        if ("false".equalsIgnoreCase(options.get("useSSL"))) {
            options.putIfAbsent(SSL_MODE, "disable");
        }
        if (LOOPBACK.matcher(url).matches()) {
            // Without TLS, MySQL 8's caching_sha2_password needs the server's RSA key. Only on loopback is it safe to
            // accept that key unauthenticated.
            options.putIfAbsent("allowPublicKeyRetrieval", "true");
            if (!options.containsKey("useSSL")) {
                // A local server seldom has a trusted certificate. For other hosts the driver requires one.
                options.putIfAbsent(SSL_MODE, "disable");
            }
        }
        return options;
    }

    /** A plus sign is literal, and so is a whole value that is not valid percent-encoded UTF-8, such as 100%. */
    private static String decodePercentEscapes(String value) {
        if (!PERCENT_ESCAPES.matcher(value).matches()) {
            return value;
        }
        String decoded = URLDecoder.decode(value.replace("+", "%2B"), UTF_8);
        return decoded.contains("\uFFFD") ? value : decoded;
    }
}
