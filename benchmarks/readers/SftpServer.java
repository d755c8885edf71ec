import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.UUID;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;

/** Serves a directory on loopback, with a random password. */
record SftpServer(SshServer server, String password, String fingerprint) implements AutoCloseable {
    static SftpServer start(Path directory) throws IOException, GeneralSecurityException {
        var hostKey = KeyUtils.generateKeyPair(KeyPairProvider.SSH_ED25519, 256);
        String password = UUID.randomUUID().toString();
        var server = SshServer.setUpDefaultServer();
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(hostKey));
        server.setPasswordAuthenticator((_, candidate, _) -> candidate.equals(password));
        server.setSubsystemFactories(List.of(new SftpSubsystemFactory()));
        server.setFileSystemFactory(new VirtualFileSystemFactory(directory));
        server.start();
        return new SftpServer(server, password, KeyUtils.getFingerPrint(hostKey.getPublic()));
    }

    String getUrl(String fileName) {
        return "sftp://reader:" + password + "@127.0.0.1:" + server.getPort() + "/" + fileName;
    }

    @Override
    public void close() throws IOException {
        server.stop(true);
    }
}
