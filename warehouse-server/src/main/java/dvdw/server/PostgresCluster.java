package dvdw.server;

import dvdw.server.ServerException.Reason;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** One data directory and its server process. The caller holds the mutex of {@link ServerLease}. */
final class PostgresCluster {
    static final String SUPERUSER = "postgres";
    static final String DATA_DIRECTORY = "data";

    private static final int MAX_START_ATTEMPTS = 5;
    private static final String DIRECTORY_ID_PREFIX = "# Started on the data directory with id ";
    // Every command waits for the server to start and to stop, and pg_ctl polls only every 100 ms.
    private static final int POLL_INTERVAL_MILLIS = 5;
    // Zero-based line indexes of postmaster.pid.
    private static final int PID_LINE = 0;
    private static final int DATA_DIRECTORY_LINE = 1;
    private static final int PORT_LINE = 3;
    private static final int STATUS_LINE = 7;

    private final Path directory;
    private final Path dataDirectory;
    private final Path pidFile;
    private final PostgresBinaries binaries;
    private Optional<String> directoryId = Optional.empty();

    PostgresCluster(Path directory) throws IOException {
        this.directory = directory;
        this.dataDirectory = directory.resolve(DATA_DIRECTORY);
        this.pidFile = dataDirectory.resolve("postmaster.pid");
        this.binaries = PostgresBinaries.unpack(directory);
    }

    String readPassword() throws IOException {
        return Files.readString(directory.resolve("password")).strip();
    }

    /** Starts the server unless it is running, and returns its port. */
    int start() throws IOException, InterruptedException {
        if (!Files.isDirectory(dataDirectory)) {
            initializeCluster();
        }
        requireSameMajorVersion();
        directoryId = readDirectoryId();
        String errorOutput = "";
        // Another process may bind the chosen port first, and a killed server's child processes do not exit at once.
        for (int attempt = 0; attempt < MAX_START_ATTEMPTS; attempt++) {
            OptionalInt runningPort = findRunningPort();
            if (runningPort.isPresent()) {
                return runningPort.getAsInt();
            }
            Thread.sleep(attempt * 500L);
            int port = attempt == 0 ? readPreviousPort().orElse(findFreePort()) : findFreePort();
            Files.writeString(
                    dataDirectory.resolve("dvdw.conf"),
                    ServerSettings.buildConfiguration(port)
                            + directoryId
                                    .map(id -> DIRECTORY_ID_PREFIX + id + "\n")
                                    .orElse(""));
            Files.deleteIfExists(directory.resolve("server.log"));
            var pgCtl = binaries.startProgram(
                    directory,
                    "pg_ctl",
                    "start",
                    "-D",
                    "data",
                    "-l",
                    "server.log",
                    "--timeout=" + EmbeddedServer.TIMEOUT.toSeconds());
            if (waitUntilReady(pgCtl.process())) {
                return port;
            }
            errorOutput = Files.exists(directory.resolve("server.log"))
                    ? readLogTail()
                    : pgCtl.waitForResult().output();
        }
        throw new ServerException(
                Reason.START_FAILED,
                "The embedded PostgreSQL in " + directory + " did not start:\n" + errorOutput
                        + "\nRemove the cause and try again.");
    }

    private void requireSameMajorVersion() throws IOException {
        String version = Files.readString(dataDirectory.resolve("PG_VERSION")).strip();
        if (!version.equals(PostgresBinaries.MAJOR_VERSION)) {
            throw new ServerException(
                    Reason.INCOMPATIBLE_VERSION, """
                    The data directory %s is in the format of PostgreSQL %s, and this dvdw embeds PostgreSQL %s. \
                    Nothing was changed.
                    To move the warehouse:
                      1. With the dvdw release that last opened this home, run `dvdw backup FILE`.
                      2. With the release that you want to use, run `dvdw restore FILE` in a new home.""".formatted(dataDirectory, version, PostgresBinaries.MAJOR_VERSION));
        }
    }

    private boolean waitUntilReady(Process pgCtl) throws IOException, InterruptedException {
        while (!pgCtl.waitFor(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS)) {
            if (isReady(readLinesIfExists(pidFile))) {
                // Until its next poll, pg_ctl would forward a SIGINT to a server that other commands may be using.
                pgCtl.destroy();
                pgCtl.waitFor();
                return true;
            }
        }
        return pgCtl.exitValue() == 0;
    }

    void stop() throws IOException, InterruptedException {
        // If the home was moved while in use, this path may now belong to another home's server.
        if (Files.isDirectory(dataDirectory)
                && directoryId.equals(readDirectoryId())
                && findRunningPort().isPresent()
                && binaries.runProgram(directory, "pg_ctl", "stop", "-D", "data", "-m", "fast", "--no-wait")
                        .succeeded()) {
            Instant deadline = Instant.now().plus(EmbeddedServer.TIMEOUT);
            while (isOwnServer(readLinesIfExists(pidFile)) && Instant.now().isBefore(deadline)) {
                Thread.sleep(POLL_INTERVAL_MILLIS);
            }
        }
    }

    /** Initializes a temporary directory and renames it, so that a killed first run leaves no incomplete cluster. */
    private void initializeCluster() throws IOException, InterruptedException {
        byte[] secret = new byte[24];
        new SecureRandom().nextBytes(secret);
        PrivateFiles.writeFile(directory.resolve("password"), HexFormat.of().formatHex(secret) + "\n");

        Path temporaryDirectory = directory.resolve("data.new");
        if (Files.exists(temporaryDirectory)) {
            PathUtils.deleteDirectory(temporaryDirectory);
        }
        var result = binaries.runProgram(
                directory,
                "initdb",
                "--pgdata=data.new",
                "--username=" + SUPERUSER,
                "--pwfile=password",
                "--auth=scram-sha-256",
                // initdb puts its own path in an SQL literal, and only this encoding accepts any bytes there.
                // EmbeddedServer switches the cluster to UTF-8 before it creates the first database.
                "--encoding=SQL_ASCII",
                "--locale=C");
        if (!result.succeeded()) {
            throw new ServerException(
                    Reason.INITDB_FAILED,
                    "The embedded PostgreSQL could not be created in " + directory + ":\n"
                            + result.output() + "\nIf you are root and user namespaces are disabled, run dvdw as an"
                            + " unprivileged user.");
        }
        Files.writeString(
                temporaryDirectory.resolve("postgresql.conf"),
                "\ninclude 'dvdw.conf'\n",
                StandardOpenOption.APPEND,
                StandardOpenOption.SYNC);
        Files.move(temporaryDirectory, dataDirectory, StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * The port of the server on this data directory. Waits while it is starting or stopping, and deletes a stale pid
     * file: one left by a crash, or copied with the directory of a running server.
     */
    private OptionalInt findRunningPort() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(EmbeddedServer.TIMEOUT);
        while (Instant.now().isBefore(deadline)) {
            List<String> lines = readLinesIfExists(pidFile);
            if (!isOwnServer(lines)) {
                Files.deleteIfExists(pidFile);
                return OptionalInt.empty();
            }
            if (isReady(lines)) {
                return OptionalInt.of(Integer.parseInt(lines.get(PORT_LINE).strip()));
            }
            Thread.sleep(POLL_INTERVAL_MILLIS);
        }
        throw new ServerException(
                Reason.TIMED_OUT,
                "The embedded PostgreSQL in " + directory + " is still starting or stopping after "
                        + EmbeddedServer.TIMEOUT.toHours() + "h:\n" + readLogTail());
    }

    private static boolean isReady(List<String> pidLines) {
        return pidLines.size() > STATUS_LINE && pidLines.get(STATUS_LINE).startsWith("ready");
    }

    private boolean isOwnServer(List<String> pidLines) throws IOException {
        if (pidLines.size() <= DATA_DIRECTORY_LINE) {
            return false;
        }
        var process = ProcessHandle.of(
                        Math.abs(Long.parseLong(pidLines.get(PID_LINE).strip())))
                .filter(candidate -> candidate.info().command().orElse("").contains("postgres"));
        if (process.isEmpty()) {
            return false;
        }
        // A copy has the pid file too. Its path does not distinguish a copy from a moved original, but the inode does.
        Optional<String> startedOnId = readLinesIfExists(dataDirectory.resolve("dvdw.conf")).stream()
                .filter(line -> line.startsWith(DIRECTORY_ID_PREFIX))
                .map(line -> line.substring(DIRECTORY_ID_PREFIX.length()))
                .findAny();
        if (startedOnId.isPresent()) {
            return startedOnId.equals(directoryId);
        }
        Path startedOnPath = Path.of(pidLines.get(DATA_DIRECTORY_LINE));
        if (!Files.exists(startedOnPath)) {
            throw new ServerException(
                    Reason.DIRECTORY_MOVED,
                    dataDirectory + " was moved or copied from " + startedOnPath + " while its server ran."
                            + " Stop that server, process " + process.get().pid() + ", and run the command again.");
        }
        return Files.isSameFile(startedOnPath, dataDirectory);
    }

    /** The device and inode. Empty on Windows, where a directory in use cannot be moved. */
    private Optional<String> readDirectoryId() throws IOException {
        return Optional.ofNullable(Files.readAttributes(dataDirectory, BasicFileAttributes.class)
                        .fileKey())
                .map(Object::toString);
    }

    private static List<String> readLinesIfExists(Path file) throws IOException {
        try {
            return new String(Files.readAllBytes(file), Charset.forName(System.getProperty("native.encoding")))
                    .lines()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    private String readLogTail() throws IOException {
        List<String> lines = readLinesIfExists(directory.resolve("server.log"));
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 5), lines.size()));
    }

    /** Tried first, so that a connection saved in a SQL client stays valid. */
    private OptionalInt readPreviousPort() throws IOException {
        return readLinesIfExists(dataDirectory.resolve("dvdw.conf")).stream()
                .filter(line -> line.matches("port = \\d{1,5}"))
                .mapToInt(line -> Integer.parseInt(line.substring("port = ".length())))
                .findFirst();
    }

    private static int findFreePort() throws IOException {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
