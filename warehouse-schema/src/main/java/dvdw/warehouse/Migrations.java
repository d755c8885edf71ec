package dvdw.warehouse;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.MigrationVersion;
import org.jooq.tools.jdbc.DefaultConnection;
import org.jooq.tools.jdbc.SingleConnectionDataSource;

/** Runs migrations within the caller's transaction, so that they commit or roll back with the rest of its work. */
public final class Migrations {
    /** Releases number their migrations below this. A user's own start here, as docs/extending.md says. */
    public static final MigrationVersion FIRST_CUSTOM_VERSION = MigrationVersion.fromVersion("100");

    private final Connection transaction;
    private final MigrationScripts scripts;

    public Migrations(Connection transaction) {
        this(transaction, MigrationScripts.CLASS_PATH);
    }

    Migrations(Connection transaction, MigrationScripts scripts) {
        this.transaction = transaction;
        this.scripts = scripts;
    }

    /** In ascending order. */
    public List<MigrationVersion> listAvailableVersions() {
        return scripts.listVersions();
    }

    /** In the order in which they were applied. */
    public List<MigrationVersion> fetchAppliedVersions() throws SQLException {
        if (JdbcQueries.queryScalar(transaction, "select to_regclass('etl.dvdw_schema_history')") == null) {
            return List.of();
        }
        String versions = JdbcQueries.queryScalar(transaction, """
                select string_agg(version, ',' order by installed_rank)
                from etl.dvdw_schema_history
                where type = 'SQL'
                """);
        return versions == null ? List.of() : parseVersions(versions);
    }

    public static List<MigrationVersion> parseVersions(String commaSeparated) {
        return Stream.of(commaSeparated.split(",", -1))
                .map(MigrationVersion::fromVersion)
                .toList();
    }

    /** Fails if {@code subject}, a warehouse or a backup, has a migration that this build lacks. */
    public void requireAvailable(List<MigrationVersion> versions, String subject) {
        List<MigrationVersion> available = listAvailableVersions();
        List<MigrationVersion> missing = versions.stream()
                .filter(version -> !available.contains(version))
                .sorted()
                .toList();
        if (missing.isEmpty()) {
            return;
        }
        String problem = subject + " has migration V" + missing.getFirst() + ", which this dvdw lacks. ";
        throw Failure.usage(problem + "Nothing was changed.\n"
                + (missing.getFirst().compareTo(FIRST_CUSTOM_VERSION) < 0
                        ? "It comes from a newer dvdw: install that release or a later one, and run the command again."
                                + " To stay on this release, restore a backup from before the upgrade into a new home."
                        : "It is a custom migration: add its file to db/migration in this build, and run the command"
                                + " again."));
    }

    /** Applies exactly these versioned migrations, in this order, and no repeatable one. */
    public void migrateTo(List<MigrationVersion> versions) {
        // Flyway applies what is pending in ascending order, so each ascending run of versions needs its own call.
        for (int count = 1; count <= versions.size(); count++) {
            if (count == versions.size() || versions.get(count).compareTo(versions.get(count - 1)) < 0) {
                configureFlyway(scripts.selectVersions(versions.subList(0, count)))
                        .migrate();
            }
        }
    }

    boolean hasPendingMigrations() {
        return configureFlyway(scripts).info().pending().length > 0;
    }

    public void migrateToLatest() throws SQLException {
        configureFlyway(scripts).migrate();
        JdbcQueries.execute(
                transaction, "update etl.warehouse set migrations_checksum = '" + scripts.computeChecksum() + "'");
    }

    private Flyway configureFlyway(MigrationScripts selected) {
        return Flyway.configure()
                .dataSource(new SingleConnectionDataSource(new EnlistedConnection(transaction)))
                .schemas("etl")
                .table("dvdw_schema_history")
                .resourceProvider(selected)
                .group(true)
                // A release's new migrations have lower numbers than a custom one that is already applied.
                .outOfOrder(true)
                // A program may omit the analytics module.
                .ignoreMigrationPatterns("repeatable:missing")
                .load();
    }

    /** Flyway has no mode for joining a transaction. With this connection it can roll one back, but not commit it. */
    private static final class EnlistedConnection extends DefaultConnection {
        EnlistedConnection(Connection transaction) {
            super(transaction);
        }

        @Override
        public void setAutoCommit(boolean autoCommit) {}

        @Override
        public void commit() {}

        @Override
        public void close() {}
    }
}
