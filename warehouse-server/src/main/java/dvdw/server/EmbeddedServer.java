package dvdw.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;

/** A handle on the server in a directory. Closing the last handle, in any process, stops the server. */
public final class EmbeddedServer implements AutoCloseable {
    /** For the server to start, which includes crash recovery, or to stop. */
    public static final Duration TIMEOUT = Duration.ofHours(1);

    /** Owns every database. It is not a superuser, so its SQL cannot access files or execute programs. */
    private static final String OWNER = "dvdw";

    /** Valid only while the cluster holds nothing but initdb's catalogs, which are ASCII and use the C collation. */
    private static final String SWITCH_TO_UTF8 = "update pg_database"
            + " set encoding = pg_char_to_encoding('UTF8'), datlocprovider = 'b', datlocale = 'C.UTF-8'";

    private static final Pattern DATABASE_NAME = Pattern.compile("[a-z][a-z0-9_]{0,62}");

    // File locks belong to the whole process, so its handles share one lease per directory.
    private static final Map<Path, EmbeddedServer> OPEN_SERVERS = new HashMap<>();

    private final Path directory;
    private final ServerLease lease;
    private final String password;
    private final Thread shutdownHook = new Thread(this::releaseLease);
    private int handleCount;

    private EmbeddedServer(Path directory) throws IOException, InterruptedException {
        this.directory = directory;
        this.lease = new ServerLease(directory);
        this.password = lease.readPassword();
        Runtime.getRuntime().addShutdownHook(shutdownHook);
    }

    /** Whether a server has been created in {@code directory}. */
    public static boolean exists(Path directory) {
        return Files.isDirectory(directory.resolve(PostgresCluster.DATA_DIRECTORY));
    }

    /** Creates, starts or recovers the server in {@code directory}, as needed. */
    public static EmbeddedServer open(Path directory) {
        synchronized (OPEN_SERVERS) {
            try {
                PrivateFiles.createDirectory(directory);
                Path realDirectory = directory.toRealPath();
                EmbeddedServer server = OPEN_SERVERS.get(realDirectory);
                if (server == null) {
                    server = new EmbeddedServer(realDirectory);
                    OPEN_SERVERS.put(realDirectory, server);
                }
                server.handleCount++;
                return server;
            } catch (IOException | InterruptedException e) {
                throw new ServerException("The embedded PostgreSQL in " + directory + " could not be opened", e);
            }
        }
    }

    /** Creates the database if it is missing, and returns its JDBC URL. That contains the password: never log it. */
    public String ensureDatabase(String name) {
        return ensureDatabase(name, new Properties());
    }

    /** The same, with driver properties for the connection that creates the database. */
    public String ensureDatabase(String name, Properties driverProperties) {
        requireDatabaseName(name);
        try (Connection admin = connectAsSuperuser(driverProperties);
                var statement = admin.createStatement()) {
            statement.execute("select pg_advisory_lock(0)");
            if (!hasRow(admin, "select from pg_database where datname = ?", name)) {
                if (!hasRow(admin, "select from pg_roles where rolname = ?", OWNER)) {
                    statement.execute(SWITCH_TO_UTF8);
                    statement.execute("create role " + OWNER + " login createdb createrole");
                }
                admin.unwrap(PGConnection.class).alterUserPassword(OWNER, password.toCharArray(), null);
                statement.execute("create database " + name + " owner " + OWNER);
                statement.execute("revoke connect on database " + name + " from public");
            }
            return buildUrl(name, OWNER);
        } catch (SQLException e) {
            throw new ServerException("The embedded PostgreSQL in " + directory + " could not create " + name, e);
        }
    }

    public void dropDatabase(String name) {
        requireDatabaseName(name);
        try (Connection admin = connectAsSuperuser();
                var statement = admin.createStatement()) {
            statement.execute("drop database if exists " + name + " with (force)");
        } catch (SQLException e) {
            throw new ServerException("The embedded PostgreSQL in " + directory + " could not drop " + name, e);
        }
    }

    Connection connectAsSuperuser() throws SQLException {
        return connectAsSuperuser(new Properties());
    }

    private Connection connectAsSuperuser(Properties driverProperties) throws SQLException {
        return DriverManager.getConnection(buildUrl("postgres", PostgresCluster.SUPERUSER), driverProperties);
    }

    /** With SCRAM required, the server must prove that it knows the password, so no other process can impersonate it. */
    private String buildUrl(String database, String user) {
        return "jdbc:postgresql://127.0.0.1:" + lease.port() + "/" + database + "?user=" + user + "&password="
                + password + "&requireAuth=scram-sha-256&sslmode=disable";
    }

    private static boolean hasRow(Connection admin, String query, String name) throws SQLException {
        try (var statement = admin.prepareStatement(query)) {
            statement.setString(1, name);
            try (var rows = statement.executeQuery()) {
                return rows.next();
            }
        }
    }

    private static void requireDatabaseName(String name) {
        if (!DATABASE_NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("The database name \"" + name + "\" must match " + DATABASE_NAME);
        }
    }

    /** Call once for each {@link #open}. */
    @Override
    public void close() {
        synchronized (OPEN_SERVERS) {
            if (--handleCount == 0 && OPEN_SERVERS.containsValue(this)) {
                releaseLease();
                try {
                    Runtime.getRuntime().removeShutdownHook(shutdownHook);
                } catch (IllegalStateException e) {
                    // The JVM is shutting down, and the hook finds the lease already released.
                }
            }
        }
    }

    private void releaseLease() {
        synchronized (OPEN_SERVERS) {
            if (OPEN_SERVERS.remove(directory, this)) {
                try {
                    lease.release();
                } catch (IOException | InterruptedException e) {
                    throw new ServerException("The embedded PostgreSQL in " + directory + " did not stop", e);
                }
            }
        }
    }
}
