package dvdw.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitNoticeTest {
    private final BlockingQueue<String> notices = new LinkedBlockingQueue<>();

    @Test
    void slowServerStartAndStopAreReportedAndThenComplete(@TempDir Path directory) throws Exception {
        var home = new Home(directory);
        Path serverDirectory = Files.createDirectories(home.serverDirectory());
        var options = new OpenOptions(true, notices::add);

        Warehouse warehouse = callWhileServerIsLocked(
                serverDirectory, "start or recover", () -> Warehouse.in(home, options, Duration.ofMillis(200)));
        callWhileServerIsLocked(serverDirectory, "stop", () -> {
            warehouse.close();
            return null;
        });

        assertThat(serverDirectory.resolve("data/postmaster.pid")).doesNotExist();
    }

    @Test
    void slowConnectionIsReportedAndThenCompletes() throws Exception {
        String url = TestPostgres.createDatabase();
        try (var pool = new ConnectionPool(url, "the test server", notices::add);
                var admin = DSL.using(TestPostgres.createDatabase());
                Connection first = pool.getConnection()) {
            admin.execute("alter database {0} allow_connections false", DSL.name(first.getCatalog()));
            FutureTask<Connection> second = startTask(pool::getConnection);

            assertThat(notices.poll(20, TimeUnit.SECONDS))
                    .isEqualTo("Waiting up to 30s for a connection to the test server.");
            admin.execute("alter database {0} allow_connections true", DSL.name(first.getCatalog()));
            try (Connection connection = second.get()) {
                assertThat(connection.isValid(5)).isTrue();
            }
        }
    }

    private <T> T callWhileServerIsLocked(Path serverDirectory, String expectedAction, Callable<T> call)
            throws Exception {
        Process lockHolder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        LockHolder.class.getName(),
                        serverDirectory.resolve("lock").toString())
                .start();
        FutureTask<T> task;
        try {
            assertThat(lockHolder.inputReader().readLine()).isEqualTo("locked");
            task = startTask(call);
            assertThat(notices.poll(20, TimeUnit.SECONDS))
                    .contains(
                            "Waiting up to 1h for the embedded PostgreSQL to " + expectedAction,
                            serverDirectory.resolve("server.log").toString());
            assertThat(task).isNotDone();
        } finally {
            lockHolder.destroyForcibly().waitFor();
        }
        return task.get();
    }

    private static <T> FutureTask<T> startTask(Callable<T> call) {
        var task = new FutureTask<>(call);
        Thread.ofPlatform().daemon().start(task);
        return task;
    }

    /** Holds the lock that a command holds while it starts or stops the server. */
    static final class LockHolder {
        public static void main(String[] arguments) throws IOException {
            try (var file =
                    FileChannel.open(Path.of(arguments[0]), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                file.lock(0, 1, false);
                System.out.println("locked");
                System.in.read();
            }
        }
    }
}
