package dvdw.source.jdbc;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.TerminalFailureException;

/** A private MariaDB server, started from the installed binaries. */
record MariaDb(Process server, int port) implements AutoCloseable {
    static boolean isInstalled() {
        return findExecutable("mariadbd").isPresent()
                && findExecutable("mariadb-install-db").isPresent();
    }

    static MariaDb startIn(Path directory) throws IOException, InterruptedException {
        startProcess(directory, "mariadb-install-db", "--auth-root-authentication-method=normal", "--skip-test-db")
                .waitFor();
        int port;
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Process server = startProcess(
                directory,
                "mariadbd",
                "--port=" + port,
                "--bind-address=127.0.0.1",
                "--skip-name-resolve",
                "--socket=" + directory.resolve("socket"),
                "--default-time-zone=-07:00");
        Path logFile = directory.resolve("log");
        try {
            await().atMost(Duration.ofSeconds(30))
                    .failFast(() -> !server.isAlive())
                    .until(() -> Files.readString(logFile).contains("ready for connections"));
            return new MariaDb(server, port);
        } catch (ConditionTimeoutException | TerminalFailureException e) {
            server.destroyForcibly();
            throw new IOException("MariaDB did not start:\n" + Files.readString(logFile), e);
        }
    }

    String getUrl(String database) {
        return "jdbc:mysql://127.0.0.1:" + port + "/" + database + "?user=root";
    }

    Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(
                getUrl(database).replace("mysql", "mariadb") + "&sslMode=disable&allowMultiQueries=true");
    }

    @Override
    public void close() throws InterruptedException {
        server.destroyForcibly().waitFor();
    }

    private static Process startProcess(Path directory, String name, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                findExecutable(name).orElseThrow().toString(),
                "--no-defaults",
                "--datadir=" + directory.resolve("data"),
                "--innodb-log-file-size=4M",
                "--user=" + System.getProperty("user.name")));
        command.addAll(List.of(options));
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    private static Optional<Path> findExecutable(String name) {
        return Stream.concat(Stream.of(System.getenv("PATH").split(File.pathSeparator)), Stream.of("/usr/sbin"))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
