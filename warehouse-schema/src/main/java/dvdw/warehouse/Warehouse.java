package dvdw.warehouse;

import static dvdw.schema.etl.tables.Warehouse.WAREHOUSE;

import dvdw.server.EmbeddedServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZoneId;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.Record1;
import org.jooq.SQLDialect;
import org.jooq.Select;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;

/** An open, migrated warehouse. Safe to share between threads. */
public final class Warehouse implements AutoCloseable {
    private static final Duration SERVER_NOTICE_DELAY = Duration.ofSeconds(10);
    /** With the default {@code parallel_tuple_cost}, the planner rejects parallel plans that return many rows. */
    private static final String LARGE_QUERY_SETTINGS =
            "set local work_mem = '64MB'; set local parallel_tuple_cost = 0.01";

    private static final Settings JOOQ_SETTINGS = new Settings().withExecuteLogging(false);

    private final ConnectionPool pool;
    private final String url;
    private final OpenOptions options;
    private final Runnable afterClose;

    private Warehouse(String url, String location, OpenOptions options, Runnable afterClose) {
        this.url = url;
        this.options = options;
        this.afterClose = afterClose;
        // jOOQ takes as long to start as the connection does, and migrations do not use it.
        var jooqStarted = CompletableFuture.runAsync(
                () -> DSL.using(SQLDialect.POSTGRES, JOOQ_SETTINGS).render(buildZoneQuery()),
                Thread::startVirtualThread);
        this.pool = new ConnectionPool(url, location, options.onProgress());
        try {
            pool.requireDedicatedSessions();
            try (Connection connection = pool.getConnection()) {
                new SchemaUpgrade(connection, MigrationScripts.CLASS_PATH, location, options).run();
            }
            jooqStarted.join();
        } catch (SQLException | RuntimeException e) {
            pool.close();
            throw e instanceof Failure failure
                    ? failure
                    : Failure.failed(
                            "The warehouse at " + location + " could not be opened: " + Failure.describe(e), e);
        }
    }

    /** The warehouse in an existing PostgreSQL database. */
    public static Warehouse at(String jdbcUrl) {
        return at(jdbcUrl, OpenOptions.DEFAULT);
    }

    public static Warehouse at(String jdbcUrl, OpenOptions options) {
        if (!UrlRedactor.isPostgres(jdbcUrl)) {
            throw Failure.usage("The warehouse needs a PostgreSQL JDBC URL, such as"
                            + " jdbc:postgresql://localhost:5432/warehouse followed by ?user=me&password=secret.")
                    .withRemedy("Correct the URL", Parameter.DATABASE_URL);
        }
        return new Warehouse(jdbcUrl, UrlRedactor.getLocation(jdbcUrl), options, () -> {});
    }

    /** The embedded warehouse of a home, created on first use. Needs {@code warehouse-server} on the class path. */
    public static Warehouse in(Home home) {
        return in(home, OpenOptions.DEFAULT);
    }

    public static Warehouse in(Home home, OpenOptions options) {
        return in(home, options, SERVER_NOTICE_DELAY);
    }

    /** Reports a start or stop of the server that takes longer than {@code noticeDelay}. */
    static Warehouse in(Home home, OpenOptions options, Duration noticeDelay) {
        Path directory = home.serverDirectory();
        if (!options.createsIfMissing() && !EmbeddedServer.exists(directory)) {
            throw SchemaUpgrade.createMissingWarehouseError(home.directory().toString());
        }
        Function<String, Future<?>> scheduleNotice = action -> CompletableFuture.runAsync(
                () -> options.onProgress()
                        .accept("Waiting up to " + EmbeddedServer.TIMEOUT.toHours()
                                + "h for the embedded PostgreSQL to " + action + ". Its log is "
                                + directory.resolve("server.log") + "."),
                CompletableFuture.delayedExecutor(noticeDelay.toMillis(), TimeUnit.MILLISECONDS));
        ServerHandle server = openServer(home, scheduleNotice.apply("start or recover"));
        try {
            String url = server.ensureDatabase("dvdw");
            return new Warehouse(
                    url, home.directory().toString(), options, () -> closeServer(server, scheduleNotice.apply("stop")));
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    private static ServerHandle openServer(Home home, Future<?> pendingNotice) {
        try {
            return ServerHandle.openForWarehouse(home);
        } finally {
            pendingNotice.cancel(false);
        }
    }

    private static void closeServer(ServerHandle server, Future<?> pendingNotice) {
        try {
            server.close();
        } finally {
            pendingNotice.cancel(false);
        }
    }

    /** For single statements in auto-commit mode. Their session is in UTC. */
    public DSLContext dslContext() {
        return DSL.using(pool, SQLDialect.POSTGRES, JOOQ_SETTINGS);
    }

    /** The same on one connection, such as one from {@link #getConnection}. */
    public static DSLContext dslContext(Connection connection) {
        return DSL.using(connection, SQLDialect.POSTGRES, JOOQ_SETTINGS);
    }

    /** A pooled connection for the caller to close, for COPY and for locks. */
    public Connection getConnection() throws SQLException {
        return pool.getConnection();
    }

    /** Acquires locks in a transaction on this warehouse, and reports each wait as {@link OpenOptions} says. */
    public Locks createLocks(Connection transaction) {
        return new Locks(transaction, options.onProgress());
    }

    /** Runs read-only work on one snapshot, so on one published batch, in the warehouse's time zone. */
    public <T> T inReadTransaction(Function<DSLContext, T> work) {
        return inTransaction("isolation level repeatable read, read only", false, work);
    }

    /** Runs work in one atomic transaction, in the warehouse's time zone. */
    public <T> T inWriteTransaction(Function<DSLContext, T> work) {
        return inTransaction("isolation level read committed", true, work);
    }

    private <T> T inTransaction(String mode, boolean shouldCommit, Function<DSLContext, T> work) {
        // The pool rolls back an uncommitted transaction.
        try (Connection connection = pool.getConnection()) {
            connection.setAutoCommit(false);
            try (var statement = connection.createStatement()) {
                statement.execute("set transaction " + mode + "; " + LARGE_QUERY_SETTINGS + ";"
                        + " select set_config('timezone', timezone, true) from etl.warehouse");
            }
            T result = work.apply(dslContext(connection));
            if (shouldCommit) {
                connection.commit();
            }
            return result;
        } catch (SQLException e) {
            throw Failure.failed("The warehouse could not be used: " + Failure.describe(e), e);
        }
    }

    /** The zone of the warehouse's days and hours. */
    public ZoneId zone() {
        return ZoneId.of(dslContext().fetchSingle(buildZoneQuery()).value1());
    }

    private static Select<Record1<String>> buildZoneQuery() {
        return DSL.select(WAREHOUSE.TIMEZONE).from(WAREHOUSE);
    }

    /** The JDBC URL, with its credentials: never log it. */
    public String url() {
        return url;
    }

    @Override
    public void close() {
        pool.close();
        afterClose.run();
    }
}
