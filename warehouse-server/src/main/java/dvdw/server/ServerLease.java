package dvdw.server;

import dvdw.server.ServerException.Reason;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * This process's reference to a server. The operating system releases file locks when a process dies, so a killed
 * command never blocks the others, and the next command stops the server that it left running.
 */
final class ServerLease {
    // Offsets of two one-byte regions in the lock file.
    /** Locked exclusively while a process starts, joins or stops the server. */
    private static final long MUTEX_OFFSET = 0;
    /** Locked in shared mode by each process that uses the server. */
    private static final long USAGE_OFFSET = 1;

    private final FileChannel lockFile;
    private final FileLock usageLock;
    private final PostgresCluster cluster;
    private final int port;

    /** Starts the server unless it is already running. */
    ServerLease(Path directory) throws IOException, InterruptedException {
        lockFile = FileChannel.open(
                directory.resolve("lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
        try {
            FileLock mutex = lockFile.lock(MUTEX_OFFSET, 1, false);
            requireSameHost(directory);
            usageLock = lockFile.lock(USAGE_OFFSET, 1, true);
            cluster = new PostgresCluster(directory);
            port = cluster.start();
            mutex.release();
        } catch (IOException | InterruptedException | RuntimeException e) {
            lockFile.close();
            throw e;
        }
    }

    /** A server in another container is invisible here. It would seem dead, and a second one would open its files. */
    private void requireSameHost(Path directory) throws IOException {
        Path file = directory.resolve("host");
        try (FileLock exclusiveUsageLock = lockFile.tryLock(USAGE_OFFSET, 1, false)) {
            if (exclusiveUsageLock != null) {
                Files.writeString(file, readHostId());
            } else if (Files.exists(file) && !Files.readString(file).equals(readHostId())) {
                throw new ServerException(
                        Reason.IN_USE_ON_ANOTHER_HOST,
                        "The embedded PostgreSQL in " + directory + " is in use from another container"
                                + " or machine. Run the command there, or later.");
            }
        }
    }

    /** On Linux, the kernel's boot id and this process's PID namespace. */
    private static String readHostId() throws IOException {
        Path bootId = Path.of("/proc/sys/kernel/random/boot_id");
        Path pidNamespace = Path.of("/proc/self/ns/pid");
        return Files.isReadable(bootId) && Files.isSymbolicLink(pidNamespace)
                ? Files.readAllLines(bootId) + " " + Files.readSymbolicLink(pidNamespace)
                : "";
    }

    int port() {
        return port;
    }

    String readPassword() throws IOException {
        return cluster.readPassword();
    }

    /** Stops the server if no other process holds a lease. */
    void release() throws IOException, InterruptedException {
        try (lockFile) {
            lockFile.lock(MUTEX_OFFSET, 1, false);
            usageLock.release();
            if (lockFile.tryLock(USAGE_OFFSET, 1, false) != null) {
                cluster.stop();
            }
        }
    }
}
