package dvdw.source.sftp;

import static dvdw.warehouse.Failure.Kind.FAILED;
import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.ExportFixture;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.IOConsumer;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.file.virtualfs.VirtualFileSystemFactory;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.session.ServerSession;
import org.apache.sshd.sftp.server.FileHandle;
import org.apache.sshd.sftp.server.SftpEventListener;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SftpSourceTest extends ExportFixture {
    private static final String PASSWORD = "s3cr@t";
    private static final KeyPair ED25519_HOST_KEY = generateKey(KeyPairProvider.SSH_ED25519);
    private static final KeyPair ECDSA_HOST_KEY = generateKey(KeyPairProvider.ECDSA_SHA2_NISTP256);
    private static final KeyPair USER_KEY = generateKey(KeyPairProvider.SSH_ED25519);
    private static final String FINGERPRINT = KeyUtils.getFingerPrint(ED25519_HOST_KEY.getPublic());
    private static final String TRUSTED = "sftp: {fingerprint: '" + FINGERPRINT + "'}";
    private static final String WITH_PASSWORD = "password: '" + PASSWORD + "', ";

    private final SshServer server = SshServer.setUpDefaultServer();
    private final AtomicInteger passwordAttemptCount = new AtomicInteger();
    private final List<String> readFileNames = new CopyOnWriteArrayList<>();
    private volatile IOConsumer<Path> readHook = _ -> {};

    private static KeyPair generateKey(String type) {
        try {
            return KeyUtils.generateKeyPair(type, 256);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    @BeforeEach
    void startServer() throws IOException {
        var subsystem = new SftpSubsystemFactory();
        subsystem.addSftpEventListener(new SftpEventListener() {
            @Override
            public void reading(
                    ServerSession session,
                    String id,
                    FileHandle handle,
                    long offset,
                    byte[] data,
                    int start,
                    int length)
                    throws IOException {
                readFileNames.add(String.valueOf(handle.getFile().getFileName()));
                readHook.accept(handle.getFile());
            }
        });
        server.setHost("127.0.0.1");
        server.setKeyPairProvider(KeyPairProvider.wrap(ECDSA_HOST_KEY, ED25519_HOST_KEY));
        server.setPasswordAuthenticator((user, password, _) ->
                passwordAttemptCount.incrementAndGet() > 0 && user.equals("ann") && password.equals(PASSWORD));
        server.setPublickeyAuthenticator((_, key, _) -> KeyUtils.compareKeys(key, USER_KEY.getPublic()));
        server.setSubsystemFactories(List.of(subsystem));
        server.setFileSystemFactory(new VirtualFileSystemFactory(exportDirectory));
        server.start();
        writeFile("out/2024-03-01/country.csv", "country_id,country\n1,Peru\n");
    }

    @AfterEach
    void stopServer() throws IOException {
        server.stop(true);
    }

    private SourceSettings parseSettings(String location, String settings) {
        String yaml = "sources: {shop: {location: '" + location + "', " + settings + "}}";
        return SourceFixture.parseSources(home, yaml, Map.of()).getFirst();
    }

    private String getUrl(String userInfo, String path) {
        return "sftp://" + userInfo + "@127.0.0.1:" + server.getPort() + path;
    }

    private SourceFixture readLocation(String location, String settings) {
        return SourceFixture.of(SftpSource.open(parseSettings(location, settings)));
    }

    private SourceFixture readRemote(String settings) {
        return readLocation(getUrl("ann", "/out"), settings);
    }

    private void writeKnownHost(KeyPair key) throws IOException {
        Files.writeString(
                home.resolve("hosts"),
                "[127.0.0.1]:" + server.getPort() + " " + PublicKeyEntry.toString(key.getPublic()) + "\n");
    }

    @Test
    void readsLikeALocalDirectoryAndDownloadsOnlyTables() throws IOException {
        writeFile("out/country/dt=2024-03-02/part-00000.json", "{\"country_id\": 1, \"country\": \"Chile\"}");
        writeFile("out/archive/country.csv", "country_id,country\n1,Outdated\n");
        writeFile("out/video.mp4", "frames");
        String location = getUrl("ann:s3cr%40t", "/~/out");

        SourceFixture result = readLocation(location, TRUSTED);

        assertThat(result).isEqualTo(readSource(exportDirectory.resolve("out")));
        assertThat(result.rows()).containsExactly("1|Peru", "1|Chile");
        assertThat(readFileNames).containsOnly("country.csv", "part-00000.json");
        assertThat(parseSettings(location, TRUSTED).redactedLocation())
                .isEqualTo("sftp://127.0.0.1:" + server.getPort() + "/~/out");
    }

    @Test
    void authenticatesWithAnEncryptedKeyAndNegotiatesTheKnownHostKeyType() throws Exception {
        var encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword("open sesame");
        encryption.setCipherType("256");
        try (OutputStream out = Files.newOutputStream(home.resolve("key"))) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(USER_KEY, "", encryption, out);
        }
        writeKnownHost(ECDSA_HOST_KEY);

        assertThat(readRemote("sftp: {private_key: key, passphrase: open sesame, known_hosts: hosts}")
                        .rows())
                .containsExactly("1|Peru");
        assertFails(USAGE, () -> readRemote("sftp: {private_key: key, known_hosts: hosts}"), "sftp.passphrase");
        assertFails(USAGE, () -> readRemote("sftp: {private_key: hosts, known_hosts: hosts}"), "not a readable");
    }

    @Test
    void unknownOrChangedHostKeyIsRefusedBeforeAuthentication() throws IOException {
        String withKnownHosts = WITH_PASSWORD + "sftp: {known_hosts: hosts}";
        assertFails(USAGE, () -> readRemote(withKnownHosts), FINGERPRINT, "is not in", "sftp.fingerprint");

        writeKnownHost(USER_KEY);
        assertFails(USAGE, () -> readRemote(withKnownHosts), FINGERPRINT, "has changed");

        String otherFingerprint = KeyUtils.getFingerPrint(USER_KEY.getPublic());
        assertFails(
                USAGE,
                () -> readRemote(WITH_PASSWORD + TRUSTED.replace(FINGERPRINT, otherFingerprint)),
                FINGERPRINT,
                "differs from the one in sftp.fingerprint");
        assertThat(passwordAttemptCount).hasValue(0);
    }

    @Test
    void errorsNameTheCauseButNotThePassword() {
        Map.of(
                        getUrl("ann:hunter2", "/out"), "rejected the credentials of ann",
                        getUrl("ann:hunter2#", "/out"), "must have the form",
                        getUrl("ann", "/out"), "has no credentials",
                        getUrl("ann:s3cr%40t", "/absent"), "There is no file or directory")
                .forEach((location, message) -> assertThatThrownBy(() -> readLocation(location, TRUSTED))
                        .hasMessageContaining(message)
                        .hasMessageNotContainingAny("hunter2", "s3cr")
                        .hasNoCause());
    }

    @Test
    void fileThatGrowsDuringItsDownloadFailsTheLoad() {
        readHook = file -> {
            readHook = _ -> {};
            Files.writeString(file, "2,Chi", StandardOpenOption.APPEND);
        };

        assertFails(FAILED, () -> readRemote(WITH_PASSWORD + TRUSTED), "country.csv changed on the SFTP server");
    }

    @Test
    void stalledDownloadTimesOut() {
        Semaphore response = new Semaphore(0);
        readHook = _ -> response.acquireUninterruptibly();
        try {
            assertFails(
                    FAILED, () -> readRemote(WITH_PASSWORD + TRUSTED.replace("}", ", timeout: 1s}")), "sftp.timeout");
        } finally {
            response.release(100);
        }
    }

    @Test
    void silentServerTimesOut() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String location = "sftp://ann@127.0.0.1:" + socket.getLocalPort() + "/out";

            assertFails(
                    FAILED,
                    () -> readLocation(location, WITH_PASSWORD + TRUSTED.replace("}", ", timeout: 1s}")),
                    "Could not connect");
        }
    }

    @Test
    void downloadedCopyIsPrivateAndRemoved() throws IOException {
        Path copy;
        try (var downloads = new DownloadDirectory()) {
            copy = downloads.downloadFile(exportDirectory.resolve("out/2024-03-01/country.csv"));

            assertThat(copy).content().contains("Peru");
            if (copy.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                assertThat(Files.getPosixFilePermissions(copy.getParent()))
                        .allMatch(permission -> permission.name().startsWith("OWNER"));
            }
        }
        assertThat(copy.getParent()).doesNotExist();
    }
}
