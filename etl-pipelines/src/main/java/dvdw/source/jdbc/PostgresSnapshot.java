package dvdw.source.jdbc;

import dvdw.source.config.SourceSettings;
import dvdw.warehouse.jdbc.PostgresProperties;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** One transaction exports its snapshot, and further connections import it, so that reads can run in parallel. */
final class PostgresSnapshot implements Snapshot {
    private static final int FIRST_VERSION_WITH_TRANSACTION_TIMEOUT = 17;

    /** With row_security off, a policy raises an error instead of filtering rows. Floats print with all digits. */
    private static final String TRANSACTION_SETTINGS = """
            set transaction isolation level repeatable read, read only;
            set local statement_timeout = 0;
            set local idle_in_transaction_session_timeout = 0;
            set local row_security = off;
            set local extra_float_digits = 3;
            set local jit = off;
            """;

    private final SourceSettings settings;
    private final Duration lockTimeout;
    private final Connection exportingConnection;
    private final String snapshotId;
    private final String timeZone;
    private final Queue<Connection> idleConnections = new ConcurrentLinkedQueue<>();

    PostgresSnapshot(SourceSettings settings, Duration lockTimeout) throws SQLException {
        this.settings = settings;
        this.lockTimeout = lockTimeout;
        this.exportingConnection = connect(settings, lockTimeout);
        try (var statement = exportingConnection.createStatement();
                var rows = statement.executeQuery("select pg_export_snapshot()")) {
            rows.next();
            this.snapshotId = rows.getString(1);
            this.timeZone = PostgresTimeZones.findName(exportingConnection, settings);
        } catch (SQLException | RuntimeException e) {
            exportingConnection.close();
            throw e;
        }
    }

    /** Opens a read-only transaction. Its settings are local, so that none leaks through a connection pooler. */
    static Connection connect(SourceSettings settings, Duration lockTimeout) throws SQLException {
        Properties properties = PostgresProperties.create();
        properties.putAll(settings.credentials());
        properties.setProperty("loginTimeout", "30");
        Connection connection = DriverManager.getConnection(settings.location(), properties);
        try (var statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            boolean hasTransactionTimeout =
                    connection.getMetaData().getDatabaseMajorVersion() >= FIRST_VERSION_WITH_TRANSACTION_TIMEOUT;
            statement.execute(TRANSACTION_SETTINGS
                    + (hasTransactionTimeout ? "set local transaction_timeout = 0; " : "")
                    + "set local lock_timeout = " + lockTimeout.toMillis());
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    @Override
    public <T> T read(Work<T> work) throws SQLException {
        Connection idleConnection = idleConnections.poll();
        Connection connection = idleConnection == null ? connect(settings, lockTimeout) : idleConnection;
        try {
            if (idleConnection == null) {
                importSnapshot(connection);
            }
            T result = work.run(connection);
            idleConnections.add(connection);
            return result;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private void importSnapshot(Connection connection) throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.execute("set transaction snapshot '" + snapshotId + "'; set local timezone = '" + timeZone + "'");
        }
    }

    @Override
    public void close() throws SQLException {
        try (exportingConnection) {
            for (Connection connection : idleConnections) {
                connection.close();
            }
        }
    }
}
