package dvdw.backup;

import static dvdw.schema.etl.Tables.BATCH;

import dvdw.bulk.DeferredIndexes;
import dvdw.load.Loader;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Migrations;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.SqlFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.flywaydb.core.api.FlywayException;
import org.jooq.DSLContext;
import org.jooq.exception.DataAccessException;
import org.postgresql.PGConnection;

/**
 * Fills an unused warehouse from a backup. The rows are loaded into the schema that they came from, and then migrated.
 * All of that is one transaction, so a failed or killed restore leaves the warehouse as it was.
 */
public record Restore(Loader loader, Home home) {
    public BackupSummary readFrom(Path file) {
        if (!Files.isRegularFile(file)) {
            throw Failure.usage("There is no file " + file + ". Name one that `dvdw backup` wrote.");
        }
        return loader.runWithLoadLock(() -> loader.warehouse().inWriteTransaction(transaction -> {
            List<Path> createdFiles = new ArrayList<>();
            // A failed commit keeps the files, since the server may have committed all the same.
            try {
                return transaction.connectionResult(
                        connection -> restoreFile(transaction, connection, file, createdFiles));
            } catch (RuntimeException e) {
                for (Path createdFile : createdFiles) {
                    if (!createdFile.toFile().delete()) {
                        e.addSuppressed(new IOException(createdFile + " could not be deleted"));
                    }
                }
                throw e;
            }
        }));
    }

    private BackupSummary restoreFile(
            DSLContext transaction, Connection connection, Path file, List<Path> createdFiles) {
        if (transaction.fetchExists(BATCH)) {
            throw Failure.usage("This warehouse is in use, and a restore overwrites nothing.")
                    .withRemedy("Restore into a new home", Parameter.HOME)
                    .withRemedy("Or restore into an empty database", Parameter.DATABASE_URL);
        }
        // Unlike ZipFile, a ZipInputStream verifies each entry's checksum.
        try (var zip = new ZipInputStream(new BufferedInputStream(Files.newInputStream(file), 1 << 16))) {
            var migrations = new Migrations(connection);
            Manifest manifest = readManifest(zip, file, migrations);
            // Before the commit, so that the warehouse is never in use without its checks.
            for (String path : manifest.homeFiles().paths()) {
                requireNextEntry(zip, HomeFiles.getEntryName(path));
                manifest.homeFiles().restoreFile(home, path, zip).ifPresent(createdFiles::add);
            }
            loader.warehouse().createLocks(connection).lockAllTables();
            var downgrade = new SchemaDowngrade(transaction, migrations);
            if (!manifest.migrations().equals(migrations.fetchAppliedVersions())) {
                downgrade.recreateSchema(manifest.migrations());
            }
            requireTables(manifest, Manifest.fetchTables(transaction), file);
            long rowCount = copyTables(transaction, connection, zip, manifest.tables());
            migrations.migrateToLatest();
            downgrade.requireNoLostObjects();
            return new BackupSummary(rowCount, manifest.homeFiles());
        } catch (IOException | SQLException | FlywayException | DataAccessException e) {
            throw Failure.failed(
                    file + " could not be restored: " + Failure.describe(e)
                            + "\nNothing was changed. If the file is damaged, use another copy of it.",
                    e);
        }
    }

    private static Manifest readManifest(ZipInputStream zip, Path file, Migrations migrations) throws IOException {
        Manifest manifest = (isNextEntry(zip, Manifest.ENTRY_NAME)
                        ? Manifest.read(zip, migrations.listAvailableVersions())
                        : Optional.<Manifest>empty())
                .orElseThrow(() -> Failure.usage(file + " is not a dvdw backup. To load an export, use `dvdw load`."));
        migrations.requireAvailable(manifest.migrations(), "The backup " + file);
        return manifest;
    }

    /** Only table names from the warehouse's own catalog reach a statement. */
    private static void requireTables(Manifest manifest, List<String> existingTables, Path file) {
        for (String table : manifest.tables()) {
            if (!existingTables.contains(table)) {
                throw Failure.usage(file + " holds a table of your own, " + table
                        + ". Create it in the new warehouse, then restore again.");
            }
        }
    }

    private static long copyTables(
            DSLContext transaction, Connection connection, ZipInputStream zip, List<String> tables)
            throws IOException, SQLException {
        // The migrations insert the unknown members and dim_time, which the backup also contains.
        transaction.execute("truncate " + String.join(", ", tables));
        DeferredIndexes.defer(
                transaction, tables.stream().filter(Restore::mayBeLarge).toList());
        long rowCount = 0;
        for (String table : tables) {
            requireNextEntry(zip, Manifest.getEntryName(table));
            rowCount += connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy " + table + " from stdin (format csv, header match)", zip);
            DeferredIndexes.buildAndAnalyze(transaction, table);
        }
        // Later migrations may depend on the keys and the sequences.
        DeferredIndexes.attachPrimaryKeys(transaction);
        transaction
                .fetch(SqlFile.of(Restore.class, "advance_sequences.sql").toSql())
                .getValues(0, String.class)
                .forEach(transaction::fetch);
        return rowCount;
    }

    private static void requireNextEntry(ZipInputStream zip, String name) throws IOException {
        if (!isNextEntry(zip, name)) {
            throw new IOException("it lacks " + name);
        }
    }

    private static boolean isNextEntry(ZipInputStream zip, String name) throws IOException {
        ZipEntry entry = zip.getNextEntry();
        return entry != null && entry.getName().equals(name);
    }

    private static boolean mayBeLarge(String table) {
        return table.startsWith("staging.") || table.startsWith("dw.fact_");
    }
}
