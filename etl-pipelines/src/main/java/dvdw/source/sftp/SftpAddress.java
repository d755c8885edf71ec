package dvdw.source.sftp;

import dvdw.source.config.SourceConnectionInfo;
import dvdw.warehouse.Failure;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/**
 * The components of an SFTP location, with the credentials of its source.
 *
 * @param path absolute, or relative to the user's home directory
 */
record SftpAddress(String host, int port, String user, Optional<String> password, String path) {
    private static final int DEFAULT_PORT = 22;
    private static final int MAX_PORT = 65_535;

    static SftpAddress of(SourceConnectionInfo connectionInfo) {
        URI url = parseUrl(connectionInfo.location());
        String[] userInfo =
                url.getUserInfo() == null ? new String[0] : url.getUserInfo().split(":", 2);
        return new SftpAddress(
                url.getHost().replaceAll("[\\[\\]]", ""),
                url.getPort() < 0 ? DEFAULT_PORT : url.getPort(),
                connectionInfo
                        .user()
                        .or(() -> getElement(userInfo, 0))
                        .orElseThrow(() -> Failure.usage("The SFTP location on " + url.getHost()
                                + " has no user. Put user@ before the host, or set \"user\" for the source.")),
                connectionInfo.password().or(() -> getElement(userInfo, 1)),
                url.getPath().replaceFirst("^(/~(?=/|$)|$)", "."));
    }

    /** The error omits the location, because a password in a malformed URL cannot be redacted. */
    private static URI parseUrl(String location) {
        Failure error =
                Failure.usage("An SFTP location must have the form user@host:port/path after its scheme, without"
                        + " parameters. Percent-encode reserved characters: p%40ss is p@ss.");
        try {
            URI url = new URI(location.replace(" ", "%20"));
            if (url.getHost() == null || url.getPort() > MAX_PORT || location.matches(".*[?#;].*")) {
                throw error;
            }
            return url;
        } catch (URISyntaxException e) {
            throw error;
        }
    }

    private static Optional<String> getElement(String[] elements, int index) {
        return index < elements.length
                ? Optional.of(elements[index]).filter(text -> !text.isEmpty())
                : Optional.empty();
    }

    /** Omits the password. */
    @Override
    public String toString() {
        return host + ":" + port;
    }
}
