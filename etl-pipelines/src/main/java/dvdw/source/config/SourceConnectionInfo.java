package dvdw.source.config;

import dvdw.warehouse.UrlRedactor;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** A source's location and credentials, which must never be logged or stored. */
public record SourceConnectionInfo(
        String location, Optional<String> user, Optional<String> password, Optional<String> token, SftpSettings sftp) {
    private static final Pattern SCHEMA = Pattern.compile("[?&]currentSchema=(?!public(?:&|$))([^&]+)");

    public enum Kind {
        FILES,
        SFTP,
        DATABASE,
        API;

        public static Kind of(String location) {
            String lowerCase = location.toLowerCase(Locale.ROOT);
            if (lowerCase.startsWith("http://") || lowerCase.startsWith("https://")) {
                return API;
            }
            if (lowerCase.startsWith("sftp://")) {
                return SFTP;
            }
            return lowerCase.startsWith("jdbc:") || lowerCase.contains("://") ? DATABASE : FILES;
        }
    }

    public Kind kind() {
        return Kind.of(location);
    }

    /** An absolute path, or a URL without credentials. Two schemas of one database are different locations. */
    static String redactLocation(String location) {
        return Kind.of(location) == Kind.FILES
                ? Path.of(location).toAbsolutePath().normalize().toString()
                : UrlRedactor.getLocation(location)
                        + SCHEMA.matcher(location)
                                .results()
                                .map(schema -> " (schema " + schema.group(1) + ")")
                                .findFirst()
                                .orElse("");
    }

    @Override
    public String toString() {
        return kind().toString();
    }
}
