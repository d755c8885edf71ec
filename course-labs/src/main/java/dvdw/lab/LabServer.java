package dvdw.lab;

import dvdw.warehouse.Failure;
import dvdw.warehouse.ServerHandle;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The labs' PostgreSQL server, separate from any warehouse. Database and role names are generated, never user input. */
final class LabServer implements AutoCloseable {
    private static final String CONTROL_DATABASE = "labs";

    private final ServerHandle server;
    private final String controlUrl;
    private final Connection controlConnection;

    LabServer(Path directory) {
        server = ServerHandle.open(directory);
        try {
            controlUrl = server.ensureDatabase(CONTROL_DATABASE);
            controlConnection = connect(controlUrl);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    /** The owner's URL for a database. It contains the password: never log it. */
    String getUrl(String database) {
        return controlUrl.replace("/" + CONTROL_DATABASE + "?", "/" + database + "?");
    }

    /** Every session has the same time zone and search path, regardless of the machine and of role settings. */
    static Connection connect(String url) {
        try {
            Connection connection = DriverManager.getConnection(url);
            try (var statement = connection.createStatement()) {
                statement.execute("set timezone = 'UTC'; set jit = off; set search_path = lab, dw");
            }
            return connection;
        } catch (SQLException e) {
            throw createFailure(e);
        }
    }

    /** Runs a statement, and returns the first column of any rows. */
    List<String> execute(String sql) {
        try (var statement = controlConnection.createStatement()) {
            List<String> values = new ArrayList<>();
            if (statement.execute(sql)) {
                var rows = statement.getResultSet();
                while (rows.next()) {
                    values.add(rows.getString(1));
                }
            }
            return values;
        } catch (SQLException e) {
            throw createFailure(e);
        }
    }

    boolean hasDatabase(String database) {
        return !execute("select 1 from pg_database where datname = '" + database + "'")
                .isEmpty();
    }

    /** Replaces {@code database} with a copy of {@code template}, which must have no open connections. */
    void copyDatabase(String template, String database) {
        dropDatabase(database);
        execute("create database " + database + " template " + template);
        execute("revoke connect on database " + database + " from public");
    }

    void dropDatabase(String database) {
        if (hasDatabase(database)) {
            server.dropDatabase(database);
        }
    }

    /** Runs work while no other command builds, copies or grades on this server. */
    <T> T runWithLock(Supplier<T> work) {
        execute("select pg_advisory_lock(1)");
        try {
            return work.get();
        } finally {
            execute("select pg_advisory_unlock(1)");
        }
    }

    static Failure createFailure(SQLException cause) {
        return Failure.failed(
                "The labs' database failed: " + Failure.describe(cause)
                        + "\nIf the error recurs, delete the home's labs directory. It contains only sandboxes.",
                cause);
    }

    @Override
    public void close() {
        try (server) {
            controlConnection.close();
        } catch (SQLException e) {
            throw createFailure(e);
        }
    }
}
