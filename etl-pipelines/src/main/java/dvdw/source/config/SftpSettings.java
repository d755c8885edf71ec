package dvdw.source.config;

import dvdw.settings.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The {@code sftp} section of a source.
 *
 * @param knownHosts empty for the user's {@code ~/.ssh/known_hosts}
 * @param fingerprints the accepted host keys; if there are any, {@code knownHosts} is not read
 * @param timeout the timeout of connecting, of authentication and of each request
 */
public record SftpSettings(
        Optional<Path> privateKey,
        Optional<String> passphrase,
        Optional<Path> knownHosts,
        List<String> fingerprints,
        Duration timeout) {
    static final SftpSettings DEFAULTS =
            new SftpSettings(Optional.empty(), Optional.empty(), Optional.empty(), List.of(), Duration.ofSeconds(30));

    static SftpSettings parseSection(Setting source) {
        Setting sftp =
                source.get("sftp").allowing("private_key", "passphrase", "known_hosts", "fingerprint", "timeout");
        Duration timeout = sftp.get("timeout").duration().orElse(DEFAULTS.timeout);
        if (timeout.isZero() || timeout.toDays() > 0) {
            throw sftp.get("timeout").createError("must be more than 0s and less than 1d");
        }
        return new SftpSettings(
                sftp.get("private_key").path(),
                sftp.get("passphrase").text(),
                sftp.get("known_hosts").path(),
                sftp.get("fingerprint").items().stream()
                        .map(SftpSettings::parseFingerprint)
                        .toList(),
                timeout);
    }

    private static String parseFingerprint(Setting item) {
        String text = item.requiredText();
        if (!text.matches("SHA256:[A-Za-z0-9+/]{43}")) {
            throw item.createError("must be SHA256: and 43 characters, as `ssh-keygen -l` prints it");
        }
        return text;
    }

    /** Omits the passphrase. */
    @Override
    public String toString() {
        return "SftpSettings";
    }
}
