package dvdw.simulator.output;

import static dvdw.simulator.output.DatabaseStepWriter.readSql;

import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.scenario.OutputType;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.UrlRedactor;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;

/** All fifteen tables in one PostgreSQL database, with the manifest in the table {@code simulator.journal}. */
public record DatabaseOutput(String url) implements SimulationOutput {
    private static final String INVALID_CATALOG_NAME = "3D000";

    public DatabaseOutput {
        if (!UrlRedactor.isPostgres(url)) {
            throw Failure.usage("The simulator writes only to PostgreSQL. Use a URL such as"
                    + " jdbc:postgresql://localhost:5432/chain, with the user and password as its parameters.");
        }
    }

    @Override
    public OutputType getType() {
        return OutputType.DATABASE;
    }

    @Override
    public Optional<String> readManifest() throws SQLException {
        try (Connection connection = DriverManager.getConnection(url)) {
            return hasManifest(connection)
                    ? queryScalar(connection, "select content from simulator.journal")
                    : Optional.empty();
        } catch (SQLException e) {
            if (INVALID_CATALOG_NAME.equals(e.getSQLState())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    @Override
    public WriteLock acquireLock() throws SQLException {
        Connection connection = connectOrCreate();
        try {
            if (queryScalar(connection, "select 1 where pg_try_advisory_lock(hashtext('dvdw simulate'))")
                    .isEmpty()) {
                throw Failure.failed("Another `dvdw simulate` is writing to " + this + ". Try again when it is done.");
            }
            Optional<String> foreignRelation = hasManifest(connection)
                    ? Optional.empty()
                    : queryScalar(connection, readSql("find_any_relation.sql"));
            if (foreignRelation.isPresent()) {
                throw Failure.usage(this + " contains " + foreignRelation.get()
                                + ", which the simulator did not write. Nothing was changed.")
                        .withRemedy("Use a new or empty database", Parameter.OUTPUT_PATH);
            }
            return new DatabaseLock(url, connection);
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private record DatabaseLock(String url, Connection connection) implements WriteLock {
        @Override
        public void writeManifest(String text) throws SQLException {
            try (var statement = connection.prepareStatement(readSql("write_manifest.sql"))) {
                statement.setString(1, text);
                statement.execute();
            }
        }

        @Override
        public StepWriter openWriter(SimulationStep step, KeyFormat keyFormat) throws SQLException {
            return new DatabaseStepWriter(url, DatabaseStepWriter.Schema.SAKILA, step, keyFormat);
        }

        @Override
        public void close() throws SQLException {
            connection.close();
        }
    }

    private Connection connectOrCreate() throws SQLException {
        try {
            return DriverManager.getConnection(url);
        } catch (SQLException e) {
            if (!INVALID_CATALOG_NAME.equals(e.getSQLState())) {
                throw e;
            }
        }
        var dataSource = new PGSimpleDataSource();
        dataSource.setUrl(url);
        String name = Objects.requireNonNull(dataSource.getDatabaseName());
        dataSource.setDatabaseName("postgres");
        try (Connection connection = dataSource.getConnection();
                var statement = connection.createStatement()) {
            statement.execute(
                    "create database " + connection.unwrap(PGConnection.class).escapeIdentifier(name));
        }
        return DriverManager.getConnection(url);
    }

    private static boolean hasManifest(Connection connection) throws SQLException {
        return queryScalar(connection, "select to_regclass('simulator.journal')")
                .isPresent();
    }

    private static Optional<String> queryScalar(Connection connection, String query) throws SQLException {
        try (var statement = connection.createStatement();
                var rows = statement.executeQuery(query)) {
            return rows.next() ? Optional.ofNullable(rows.getString(1)) : Optional.empty();
        }
    }

    @Override
    public String toString() {
        return UrlRedactor.getLocation(url);
    }
}
