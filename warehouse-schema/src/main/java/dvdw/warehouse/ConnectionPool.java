package dvdw.warehouse;

import static dvdw.warehouse.JdbcQueries.queryScalar;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dvdw.warehouse.jdbc.PostgresProperties;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jooq.ConnectionProvider;
import org.jooq.exception.DataAccessException;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLState;

/** The connections to one warehouse. Each is a server session of its own, which locks and settings depend on. */
final class ConnectionPool implements ConnectionProvider, AutoCloseable {
    private static final int MAX_CONNECTIONS = 32;
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);
    private static final int SILENT_POLL_COUNT = 6;

    private final HikariDataSource dataSource;
    private final String location;
    private final Consumer<String> onWait;

    ConnectionPool(String url, String location, Consumer<String> onWait) {
        this.location = location;
        this.onWait = onWait;
        var config = new HikariConfig();
        config.setJdbcUrl(url);
        config.setMaximumPoolSize(MAX_CONNECTIONS);
        // With 0, the pool would close the connection that it opens during initialization, and open another.
        config.setMinimumIdle(1);
        config.setDataSourceProperties(PostgresProperties.create());
        // JIT compilation costs seconds and gains nothing on statements that run once.
        config.setConnectionInitSql("set jit = off; set timezone = 'UTC'; set standard_conforming_strings = on");
        try {
            dataSource = new HikariDataSource(config);
        } catch (HikariPool.PoolInitializationException e) {
            throw Failure.failed("The warehouse at " + location + " could not be reached: " + Failure.describe(e), e)
                    .withRemedy(
                            "Check that the server is running, and the URL with its user and password",
                            Parameter.DATABASE_URL);
        }
    }

    /** Fails at once if the server is down, where HikariCP alone would retry until its timeout for every caller. */
    Connection getConnection() throws SQLException {
        if (dataSource.isClosed()) {
            throw new SQLException("The warehouse at " + location + " has been closed.");
        }
        var pool = (HikariPool) dataSource.getHikariPoolMXBean();
        for (int pollCount = 1; ; pollCount++) {
            try {
                return pool.getConnection(POLL_INTERVAL.toMillis());
            } catch (SQLTransientConnectionException e) {
                if (PSQLState.CONNECTION_UNABLE_TO_CONNECT.getState().equals(e.getSQLState())
                        || pollCount >= TIMEOUT.dividedBy(POLL_INTERVAL)) {
                    throw e;
                }
                if (pollCount == SILENT_POLL_COUNT) {
                    onWait.accept("Waiting up to " + TIMEOUT.toSeconds() + "s for a connection to " + location + ".");
                }
            }
        }
    }

    /** Refuses a pooler that gives each transaction another server session. */
    void requireDedicatedSessions() throws SQLException {
        try (Connection first = getConnection()) {
            // A pooler announces a process id of its own, so a direct connection needs no further probe.
            if (fetchServerPid(first) == first.unwrap(PGConnection.class).getBackendPID()) {
                return;
            }
            try (Connection second = getConnection()) {
                // Two consecutive queries, so that a round-robin pool of two sessions is detected too.
                Set<Integer> firstPids = new HashSet<>();
                Set<Integer> secondPids = new HashSet<>();
                for (int round = 0; round < 3; round++) {
                    firstPids.add(fetchServerPid(first));
                    firstPids.add(fetchServerPid(first));
                    secondPids.add(fetchServerPid(second));
                }
                if (firstPids.size() > 1 || secondPids.size() > 1 || firstPids.equals(secondPids)) {
                    throw Failure.usage(location + " is a connection pooler in transaction or statement mode, such as"
                                    + " pgbouncer. dvdw keeps its load lock and its settings in the server session, which that"
                                    + " mode shares between clients. Nothing was changed.")
                            .withRemedy(
                                    "Connect to the server's own host and port, or to a pool with pool_mode = session",
                                    Parameter.DATABASE_URL);
                }
            }
        }
    }

    private static int fetchServerPid(Connection connection) throws SQLException {
        return Integer.parseInt(String.valueOf(queryScalar(connection, "select pg_backend_pid()")));
    }

    @Override
    public Connection acquire() {
        try {
            return getConnection();
        } catch (SQLException e) {
            throw new DataAccessException("No connection to " + location, e);
        }
    }

    @Override
    public void release(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new DataAccessException("A connection to " + location + " could not be released", e);
        }
    }

    @Override
    public void close() {
        dataSource.close();
    }
}
