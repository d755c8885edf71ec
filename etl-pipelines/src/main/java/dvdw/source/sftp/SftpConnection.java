package dvdw.source.sftp;

import dvdw.source.config.SftpSettings;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.SshException;
import org.apache.sshd.common.config.keys.FilePasswordProvider;
import org.apache.sshd.common.keyprovider.KeyIdentityProvider;
import org.apache.sshd.common.util.io.resource.PathResource;
import org.apache.sshd.common.util.security.SecurityUtils;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.client.SftpClientFactory;

/** An authenticated session with a verified server, as a file system. */
record SftpConnection(SshClient client, FileSystem fileSystem) implements AutoCloseable {
    static SftpConnection open(SftpAddress address, SftpSettings settings) {
        Optional<KeyPair> keyPair = settings.privateKey().map(file -> readKeyPair(file, settings.passphrase()));
        if (keyPair.isEmpty() && address.password().isEmpty()) {
            throw Failure.usage("The SFTP source on " + address
                    + " has no credentials. Set password or sftp.private_key for it in dvdw.yaml.");
        }
        HostKeyVerifier verifier = new HostKeyVerifier(address, settings);
        SshClient client = createClient(verifier, settings.timeout());
        try {
            client.start();
            ClientSession session = client.connect(address.user(), address.host(), address.port())
                    .verify(settings.timeout())
                    .getSession();
            keyPair.ifPresent(session::addPublicKeyIdentity);
            address.password().ifPresent(session::addPasswordIdentity);
            session.auth().verify(settings.timeout());
            return new SftpConnection(client, SftpClientFactory.instance().createSftpFileSystem(session));
        } catch (IOException | RuntimeException e) {
            client.stop();
            throw verifier.findRejection().orElseGet(() -> createConnectionError(address, e));
        }
    }

    private static SshClient createClient(HostKeyVerifier verifier, Duration timeout) {
        SshClient client = SshClient.setUpDefaultClient();
        // By default the client would read the user's SSH configuration, and offer all of the user's keys.
        client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
        client.setKeyIdentityProvider(KeyIdentityProvider.EMPTY_KEYS_PROVIDER);
        client.setServerKeyVerifier(verifier);
        client.setSignatureFactories(verifier.sortAlgorithms(client.getSignatureFactories()));
        SftpModuleProperties.SFTP_CHANNEL_OPEN_TIMEOUT.set(client, timeout);
        // The idle timeout also limits the wait for each response. Heartbeats keep the session open between requests.
        CoreModuleProperties.IDLE_TIMEOUT.set(client, timeout);
        CoreModuleProperties.HEARTBEAT_INTERVAL.set(client, timeout.dividedBy(2));
        return client;
    }

    private static KeyPair readKeyPair(Path file, Optional<String> passphrase) {
        Failure error = Failure.usage(file + " is not a readable private key, or sftp.passphrase is missing or wrong."
                + " Set sftp.private_key to a key in OpenSSH or PEM format.");
        try (InputStream in = Files.newInputStream(file)) {
            Iterable<KeyPair> keyPairs = SecurityUtils.loadKeyPairIdentities(
                    null,
                    new PathResource(file),
                    in,
                    passphrase.map(FilePasswordProvider::of).orElse(FilePasswordProvider.EMPTY));
            if (keyPairs == null) {
                throw error;
            }
            return keyPairs.iterator().next();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            // The cause is omitted, because it may quote the key.
            throw error;
        }
    }

    private static Failure createConnectionError(SftpAddress address, Exception cause) {
        return cause instanceof SshException error
                        && error.getDisconnectCode() == SshConstants.SSH2_DISCONNECT_NO_MORE_AUTH_METHODS_AVAILABLE
                ? Failure.usage("The SFTP server " + address + " rejected the credentials of " + address.user()
                        + ". Check the source's user, and its password or sftp.private_key.")
                : Failure.failed(
                        "Could not connect to the SFTP server " + address + " (" + Failure.describe(cause)
                                + "). Check the host and the port, or raise sftp.timeout.",
                        cause);
    }

    @Override
    public void close() {
        // The client stops first, so that closing the file system does not wait for an unresponsive server.
        client.stop();
        IOUtils.closeQuietly(fileSystem);
    }
}
