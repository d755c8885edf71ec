package dvdw.warehouse;

import static dvdw.warehouse.JdbcQueries.queryScalar;

import java.sql.Connection;
import java.sql.SQLException;
import org.flywaydb.core.api.FlywayException;

/** Migrates a database to this release's schema in one transaction, unless that would alter another owner's objects. */
record SchemaUpgrade(Connection connection, MigrationScripts scripts, String location, OpenOptions options) {
    private static final int MIN_POSTGRES_VERSION = 15;

    /** After a failure, the caller must roll back or close the connection. */
    void run() throws SQLException {
        connection.setAutoCommit(false);
        var locks = new Locks(connection, options.onProgress());
        boolean exists = hasWarehouse();
        if (!exists && !options.createsIfMissing()) {
            throw createMissingWarehouseError(location);
        }
        boolean isCurrent = exists && isCurrent(locks);
        // Releases the lock on etl.warehouse, for which a concurrent upgrade may be waiting.
        connection.commit();
        if (isCurrent) {
            return;
        }
        locks.waitForWriter(
                "select pg_advisory_xact_lock(hashtext('dvdw migration'))", "another command's schema migration");
        requireSuitableDatabase();
        migrate(locks);
        connection.commit();
    }

    static Failure createMissingWarehouseError(String location) {
        return Failure.usage("There is no warehouse at " + location + ", and this command does not create one."
                        + " Nothing was written. `dvdw load SOURCE` and `dvdw demo` create one.")
                .withRemedy("If the warehouse is in another home, specify that home", Parameter.HOME)
                .withRemedy("If it is on an external server, check the URL", Parameter.DATABASE_URL);
    }

    private boolean hasWarehouse() throws SQLException {
        return queryScalar(connection, """
                select attrelid from pg_attribute
                inner join pg_class on pg_class.oid = attrelid
                where relnamespace = to_regnamespace('etl') and relname = 'warehouse' and attname = 'migrations_checksum'
                """) != null;
    }

    private boolean isCurrent(Locks locks) throws SQLException {
        locks.waitForWriter("lock table etl.warehouse in access share mode", "a restore or a schema upgrade");
        return scripts.computeChecksum()
                .equals(queryScalar(connection, "select migrations_checksum from etl.warehouse"));
    }

    private void requireSuitableDatabase() throws SQLException {
        int version = connection.getMetaData().getDatabaseMajorVersion();
        if (version < MIN_POSTGRES_VERSION) {
            throw Failure.usage(location + " is PostgreSQL " + version + ". A warehouse needs " + MIN_POSTGRES_VERSION
                            + " or newer.")
                    .withRemedy("Use a newer server, or omit the URL to use the embedded one", Parameter.DATABASE_URL);
        }
        String encoding = queryScalar(connection, "show server_encoding");
        if (!"UTF8".equals(encoding)) {
            throw Failure.usage(location + " stores text as " + encoding + ", and a warehouse needs UTF8. Nothing was"
                    + " changed. Create its database with: template template0 encoding 'UTF8'.");
        }
        String foreignSchemas =
                queryScalar(connection, ClasspathResources.readText(SchemaUpgrade.class, "foreign_schemas.sql"));
        if (foreignSchemas != null) {
            throw Failure.usage(location + " already has a schema that dvdw did not create: " + foreignSchemas
                            + ". Nothing was changed.")
                    .withRemedy("Use another database, such as a new, empty one", Parameter.DATABASE_URL);
        }
    }

    private void migrate(Locks locks) throws SQLException {
        var migrations = new Migrations(connection, scripts);
        var appliedVersions = migrations.fetchAppliedVersions();
        migrations.requireAvailable(appliedVersions, "The warehouse at " + location);
        try {
            if (!appliedVersions.isEmpty() && migrations.hasPendingMigrations()) {
                options.onProgress().accept("Upgrading the warehouse at " + location + " to this release's schema.");
                locks.waitForWriter("select pg_advisory_xact_lock(" + Locks.LOAD_LOCK_KEY + ")", "a running load");
                locks.lockAllTables();
            }
            migrations.migrateToLatest();
        } catch (FlywayException e) {
            throw Failure.failed(
                    "The warehouse at " + location + " could not be brought to this release's schema: "
                            + Failure.describe(e) + "\nNothing was changed. Remove the cause and run the command again,"
                            + " as a user who owns the warehouse and may create schemas in its database.",
                    e);
        }
    }
}
