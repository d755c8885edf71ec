package dvdw.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedServerTest {
    @TempDir
    static Path root;

    private final Path directory = root.resolve("a server's directory");

    @Test
    void persistsDataListensOnLoopbackAndStopsWithItsLastHandle() throws Exception {
        try (var server = EmbeddedServer.open(directory)) {
            String url = server.ensureDatabase("persistent");
            executeSql(url, "create table note as select upper('é') as text");
            assertThat(queryScalar(url, "select current_setting('fsync') || current_setting('synchronous_commit')"))
                    .isEqualTo("onon");
            assertThat(queryScalar(url, "show listen_addresses")).isEqualTo("127.0.0.1");
            assertThat(queryScalar(url, "show is_superuser")).isEqualTo("off");
        }
        assertThat(getPidFile(directory)).doesNotExist();

        try (var server = EmbeddedServer.open(directory)) {
            assertThat(queryScalar(server.ensureDatabase("persistent"), "select text from note"))
                    .isEqualTo("É");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void acceptsOnlyThePasswordFromItsOwnerOnlyFile() throws Exception {
        try (var server = EmbeddedServer.open(directory)) {
            String url = server.ensureDatabase("authenticated");

            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(directory.resolve("password"))))
                    .isEqualTo("rw-------");
            assertThatThrownBy(() -> queryScalar(url.replaceAll("password=\\w+", "password=guess"), "select 1"))
                    .hasMessageContaining("password authentication failed");
        }
    }

    @Test
    void leavesNoPgCtlProcessThatCouldForwardSigint() throws Exception {
        try (var server = EmbeddedServer.open(directory)) {
            assertThat(ProcessHandle.current().children())
                    .noneMatch(child -> child.info().command().orElse("").contains("pg_ctl"));
            assertThat(queryScalar(server.ensureDatabase("started"), "select 1"))
                    .isEqualTo("1");
        }
    }

    @Test
    void isSharedWithAnotherProcessAndSurvivesItsKill() throws Exception {
        Process otherProcess = openInAnotherProcess();
        String serverPid = Files.readAllLines(getPidFile(directory)).getFirst();

        EmbeddedServer.open(directory).close();
        assertThat(Files.readAllLines(getPidFile(directory))).first().isEqualTo(serverPid);

        otherProcess.destroyForcibly().waitFor();
        try (var server = EmbeddedServer.open(directory)) {
            assertThat(queryScalar(server.ensureDatabase("shared"), "select 1")).isEqualTo("1");
        }
        assertThat(getPidFile(directory)).doesNotExist();
    }

    @Test
    void isNotOpenedWhileAnotherContainerUsesIt() throws Exception {
        Process otherProcess = openInAnotherProcess();
        Files.writeString(directory.resolve("host"), "another container");

        assertThatThrownBy(() -> EmbeddedServer.open(directory))
                .isInstanceOfSatisfying(
                        ServerException.class,
                        e -> assertThat(e.reason()).isEqualTo(ServerException.Reason.IN_USE_ON_ANOTHER_HOST))
                .hasMessageContaining("in use from another container");

        otherProcess.destroyForcibly().waitFor();
        try (var server = EmbeddedServer.open(directory)) {
            assertThat(queryScalar(server.ensureDatabase("shared"), "select 1")).isEqualTo("1");
        }
    }

    @Test
    void recoversCommittedRowsAfterTheServerItselfIsKilled() throws Exception {
        Process otherProcess = openInAnotherProcess();
        try (var server = EmbeddedServer.open(directory)) {
            executeSql(server.ensureDatabase("crashed"), "create table note as select 'committed' as text");
        }
        ProcessHandle postmaster = ProcessHandle.of(
                        Long.parseLong(Files.readAllLines(getPidFile(directory)).getFirst()))
                .orElseThrow();
        int port = Integer.parseInt(Files.readAllLines(getPidFile(directory)).get(3));
        otherProcess.destroyForcibly().waitFor();
        postmaster.destroyForcibly();
        // The signal is asynchronous, and a dying server still accepts connections.
        await().untilAsserted(() -> assertThatThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close())
                .isInstanceOf(ConnectException.class));

        try (var server = EmbeddedServer.open(directory)) {
            assertThat(queryScalar(server.ensureDatabase("crashed"), "select text from note"))
                    .isEqualTo("committed");
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void copiedDirectoryGetsItsOwnServer() throws Exception {
        Path copy = root.resolve("copy");
        try (var original = EmbeddedServer.open(directory)) {
            String originalUrl = original.ensureDatabase("copied");
            FileUtils.copyDirectory(directory.toFile(), copy.toFile());
            PrivateFiles.createDirectory(copy.resolve("data"));

            try (var copied = EmbeddedServer.open(copy)) {
                executeSql(copied.ensureDatabase("copied"), "create table only_in_copy ()");
            }
            assertThat(queryScalar(originalUrl, "select to_regclass('only_in_copy')"))
                    .isNull();
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void copyGetsItsOwnServerAndMovedOriginalKeepsItsServer() throws Exception {
        Process holder = openInAnotherProcess();
        String originalPid = Files.readAllLines(getPidFile(directory)).getFirst();
        Path copy = root.resolve("copy of running");
        FileUtils.copyDirectory(directory.toFile(), copy.toFile());
        PrivateFiles.createDirectory(copy.resolve("data"));
        Path moved = Files.move(directory, root.resolve("moved"));

        try (var original = EmbeddedServer.open(moved)) {
            holder.destroyForcibly().waitFor();
            try (var copied = EmbeddedServer.open(copy)) {
                executeSql(copied.ensureDatabase("after_move"), "create table only_in_copy ()");
            }
            assertThat(queryScalar(original.ensureDatabase("after_move"), "select to_regclass('only_in_copy')"))
                    .isNull();
            assertThat(Files.readAllLines(getPidFile(moved))).first().isEqualTo(originalPid);
        }
        assertThat(getPidFile(moved)).doesNotExist();
        Files.move(moved, directory);
    }

    @Test
    void dataDirectoryOfAnotherMajorVersionIsRefusedWithUpgradeSteps() throws Exception {
        Path data = Files.createDirectories(root.resolve("older/data"));
        Path versionFile = Files.writeString(data.resolve("PG_VERSION"), "17\n");

        assertThatThrownBy(() -> EmbeddedServer.open(data.getParent()))
                .hasMessageContainingAll("PostgreSQL 17", "dvdw backup", "dvdw restore");
        assertThat(data.toFile().listFiles()).containsExactly(versionFile.toFile());
    }

    private Process openInAnotherProcess() throws IOException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        ServerHolder.class.getName(),
                        directory.toString())
                .start();
        assertThat(process.inputReader().readLine()).isEqualTo("open");
        return process;
    }

    static final class ServerHolder {
        public static void main(String[] arguments) throws IOException {
            EmbeddedServer.open(Path.of(arguments[0]));
            System.out.println("open");
            System.in.read();
        }
    }

    private static Path getPidFile(Path directory) {
        return directory.resolve("data/postmaster.pid");
    }

    private static void executeSql(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url)) {
            connection.createStatement().execute(sql);
        }
    }

    private static String queryScalar(String url, String sql) throws SQLException {
        try (var connection = DriverManager.getConnection(url);
                var rows = connection.createStatement().executeQuery(sql)) {
            rows.next();
            return rows.getString(1);
        }
    }
}
