package dvdw.source.jdbc;

import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs reads on a snapshot, and bounds both how long they wait for a table lock and how long they block others.
 *
 * <p>DDL waits for every reader of its table, and all later statements on that table queue behind the DDL. So a read
 * releases its locks when it ends, and a long read is aborted if a probe from another connection finds such a queue.
 */
final class LockGuard implements AutoCloseable {
    /**
     * Both are in integer seconds, as MySQL requires.
     *
     * @param acquisition how long a read waits for its table
     * @param blocking how long a read may keep other sessions waiting
     */
    record Timeouts(Duration acquisition, Duration blocking) {
        static final Timeouts DEFAULTS = new Timeouts(Duration.ofSeconds(60), Duration.ofSeconds(5));
    }

    private static final System.Logger LOG = System.getLogger(LockGuard.class.getName());
    private static final Duration POLL_INTERVAL = Duration.ofSeconds(1);
    private static final String SAVEPOINT = "savepoint before_table_locks";
    private static final String RELEASE_LOCKS = "rollback to " + SAVEPOINT;

    private final SourceSettings settings;
    private final Dialect dialect;
    private final Snapshot snapshot;
    private final Timeouts timeouts;
    private final Consumer<String> waitListener;
    private final Set<Read> activeReads = ConcurrentHashMap.newKeySet();
    private final Thread monitor;
    /** Confined to the monitor thread, and opened only once a read has outlasted the poll interval. */
    private @Nullable Connection probeConnection;

    LockGuard(
            SourceSettings settings,
            Dialect dialect,
            Snapshot snapshot,
            Timeouts timeouts,
            Consumer<String> waitListener) {
        this.settings = settings;
        this.dialect = dialect;
        this.snapshot = snapshot;
        this.timeouts = timeouts;
        this.waitListener = waitListener;
        this.monitor = Thread.ofVirtual().name("source-lock-monitor").start(this::monitorReads);
    }

    /** Runs {@code work}, which reads the table or subquery {@code from}. Messages call it {@code extractName}. */
    <T> T read(String extractName, String from, Snapshot.Work<T> work) {
        try {
            return snapshot.read(connection -> new Read(extractName, from, connection).run(work));
        } catch (SQLException e) {
            throw dialect.isLockTimeout(e)
                    ? Failure.failed(
                            "Timed out after " + timeouts.acquisition().toSeconds() + " s waiting for a lock on "
                                    + extractName + ", which another session holds or awaits. Nothing was loaded."
                                    + " Load again when that session's transaction has ended.",
                            e)
                    : dialect.translateReadError(extractName, e);
        }
    }

    private static void acquireLocks(Connection connection, String from) throws SQLException {
        execute(connection, "select 1 from " + from + " limit 0");
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private void monitorReads() {
        try {
            while (true) {
                Set<Read> earlierReads = Set.copyOf(activeReads);
                Thread.sleep(POLL_INTERVAL);
                earlierReads.stream().filter(activeReads::contains).forEach(Read::checkLocks);
            }
        } catch (InterruptedException e) {
            closeProbeConnection();
        }
    }

    private boolean hasLockQueue(String from) {
        try {
            if (probeConnection == null) {
                probeConnection = dialect.connect(settings, timeouts.blocking());
                execute(probeConnection, SAVEPOINT);
            }
            acquireLocks(probeConnection, from);
            execute(probeConnection, RELEASE_LOCKS);
            return false;
        } catch (SQLException e) {
            // Any other error, such as a connection limit, is no reason to fail the load. The next poll reconnects.
            LOG.log(Level.DEBUG, () -> "The lock probe failed: " + Failure.describe(e));
            closeProbeConnection();
            return dialect.isLockTimeout(e);
        }
    }

    private void closeProbeConnection() {
        try (var _ = probeConnection) {
            probeConnection = null;
        } catch (SQLException e) {
            // The server releases the locks of a lost connection.
        }
    }

    @Override
    public void close() {
        monitor.interrupt();
    }

    private final class Read {
        private final String extractName;
        private final String from;
        private final Connection connection;
        private volatile boolean hasLocks;
        private boolean isWaitReported;
        private boolean isAborted;

        Read(String extractName, String from, Connection connection) {
            this.extractName = extractName;
            this.from = from;
            this.connection = connection;
        }

        <T> T run(Snapshot.Work<T> work) throws SQLException {
            T result;
            activeReads.add(this);
            try {
                execute(connection, SAVEPOINT);
                acquireLocks(connection, from);
                hasLocks = true;
                result = work.run(connection);
            } catch (SQLException | RuntimeException e) {
                finish();
                throw e;
            }
            finish();
            dialect.requireSnapshotValid(connection, extractName);
            execute(connection, RELEASE_LOCKS);
            return result;
        }

        /** An abort takes precedence over the read's result, and over the connection error that it causes. */
        private synchronized void finish() {
            activeReads.remove(this);
            if (isAborted) {
                throw Failure.failed("The read of " + extractName
                        + " was aborted, because a statement such as ALTER TABLE"
                        + " had waited " + timeouts.blocking().toSeconds() + " s for it and was blocking the table's"
                        + " other clients. Nothing was loaded. Load again.");
            }
        }

        void checkLocks() {
            if (!hasLocks) {
                reportWait();
            } else if (hasLockQueue(from)) {
                abort();
            }
        }

        private void reportWait() {
            if (!isWaitReported) {
                isWaitReported = true;
                waitListener.accept("Waiting up to " + timeouts.acquisition().toSeconds() + " s for a lock on "
                        + extractName + ", which another session holds or awaits.");
            }
        }

        private synchronized void abort() {
            if (activeReads.remove(this)) {
                isAborted = true;
                try {
                    dialect.abort(connection);
                } catch (SQLException e) {
                    LOG.log(
                            Level.WARNING,
                            () -> "Could not abort the read of " + extractName + ": " + Failure.describe(e));
                }
            }
        }
    }
}
