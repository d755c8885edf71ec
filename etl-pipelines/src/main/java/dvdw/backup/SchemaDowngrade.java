package dvdw.backup;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Migrations;
import dvdw.warehouse.SqlFile;
import java.util.ArrayList;
import java.util.List;
import org.flywaydb.core.api.MigrationVersion;
import org.jooq.DSLContext;

/**
 * Takes an unused warehouse back to an earlier schema version, within a transaction. What no versioned migration
 * created is kept: the schemas with their grants, the analytics objects, and the user's own tables.
 */
final class SchemaDowngrade {
    private final DSLContext transaction;
    private final Migrations migrations;
    private List<String> originalObjects = List.of();

    SchemaDowngrade(DSLContext transaction, Migrations migrations) {
        this.transaction = transaction;
        this.migrations = migrations;
    }

    void recreateSchema(List<MigrationVersion> versions) {
        originalObjects = fetchColumn("database_objects.sql");
        dropObjects(findMigratedObjects());
        migrations.migrateTo(versions);
    }

    /** Call after migrating to the latest version again. */
    void requireNoLostObjects() {
        List<String> lostObjects = new ArrayList<>(originalObjects);
        lostObjects.removeAll(fetchColumn("database_objects.sql"));
        if (!lostObjects.isEmpty()) {
            throw Failure.usage("The backup has another schema version, and restoring it would drop the "
                    + lostObjects.getFirst() + ", which depends on the warehouse. Nothing was changed."
                    + "\nDrop it and create it again after the restore, or restore into an empty database.");
        }
    }

    /** The catalog does not record what a migration created, so they are all run on empty schemas, and rolled back. */
    private List<String> findMigratedObjects() {
        transaction.execute("savepoint before_trial");
        dropObjects(fetchColumn("schema_objects.sql"));
        migrations.migrateTo(migrations.listAvailableVersions());
        List<String> migratedObjects = fetchColumn("schema_objects.sql");
        transaction.execute("rollback to before_trial");
        return migratedObjects;
    }

    private void dropObjects(List<String> dropStatements) {
        dropStatements.forEach(transaction::execute);
        transaction.execute("delete from etl.dvdw_schema_history");
    }

    private List<String> fetchColumn(String fileName) {
        return transaction
                .fetch(SqlFile.of(SchemaDowngrade.class, fileName).toSql())
                .getValues(0, String.class);
    }
}
