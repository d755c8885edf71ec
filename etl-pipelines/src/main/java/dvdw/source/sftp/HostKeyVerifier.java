package dvdw.source.sftp;

import dvdw.source.config.SftpSettings;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PublicKey;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.sshd.client.config.hosts.KnownHostEntry;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.keyverifier.ServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.digest.BuiltinDigests;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.common.signature.Signature;
import org.jspecify.annotations.Nullable;

/** Accepts only a host key that has a configured fingerprint or, without any, is in the known_hosts file. */
final class HostKeyVerifier implements ServerKeyVerifier {
    private final SftpAddress address;
    private final List<String> fingerprints;
    private final Path knownHostsFile;
    private final List<String> knownKeyTypes;
    private volatile @Nullable String rejectedKey;

    HostKeyVerifier(SftpAddress address, SftpSettings settings) {
        this.address = address;
        this.fingerprints = settings.fingerprints();
        this.knownHostsFile = settings.knownHosts().orElseGet(KnownHostEntry::getDefaultKnownHostsFile);
        this.knownKeyTypes = fingerprints.isEmpty() && Files.exists(knownHostsFile) ? readKeyTypes() : List.of();
    }

    private List<String> readKeyTypes() {
        try {
            return KnownHostEntry.readKnownHostEntries(knownHostsFile).stream()
                    .filter(entry -> entry.isHostMatch(address.host(), address.port()))
                    .map(entry -> entry.getKeyEntry().getKeyType())
                    .toList();
        } catch (IOException | IllegalArgumentException e) {
            throw Failure.usage(knownHostsFile + " is not a readable known_hosts file. Correct it, or set"
                    + " sftp.fingerprint for the source in dvdw.yaml.");
        }
    }

    /** A server has a key of each type, so the client must ask for a type that it knows, else for OpenSSH's default. */
    List<NamedFactory<Signature>> sortAlgorithms(List<NamedFactory<Signature>> algorithms) {
        return algorithms.stream()
                .sorted(Comparator.comparing((NamedFactory<Signature> algorithm) ->
                                !knownKeyTypes.contains(KeyUtils.getCanonicalKeyType(algorithm.getName())))
                        .thenComparing(algorithm -> !algorithm.getName().equals(KeyPairProvider.SSH_ED25519)))
                .toList();
    }

    @Override
    public boolean verifyServerKey(ClientSession session, SocketAddress remoteAddress, PublicKey key) {
        String fingerprint = KeyUtils.getFingerPrint(BuiltinDigests.sha256, key);
        boolean isTrusted = fingerprints.isEmpty()
                ? new KnownHostsServerKeyVerifier(RejectAllServerKeyVerifier.INSTANCE, knownHostsFile)
                        .verifyServerKey(session, remoteAddress, key)
                : fingerprints.contains(fingerprint);
        if (!isTrusted) {
            rejectedKey = KeyUtils.getKeyType(key) + " " + fingerprint;
        }
        return isTrusted;
    }

    /** The error for the key that was rejected, if any. */
    Optional<Failure> findRejection() {
        String problem = fingerprints.isEmpty() && knownKeyTypes.isEmpty()
                ? "is not in " + knownHostsFile
                : "differs from the one in " + (fingerprints.isEmpty() ? knownHostsFile : "sftp.fingerprint")
                        + ": the key has changed, or this is another server";
        return Optional.ofNullable(rejectedKey)
                .map(key -> Failure.usage("The host key of " + address + " (" + key + ") " + problem
                        + ". No credentials were sent. If the server's administrator confirms this fingerprint, set it"
                        + " as sftp.fingerprint for the source in dvdw.yaml."));
    }
}
