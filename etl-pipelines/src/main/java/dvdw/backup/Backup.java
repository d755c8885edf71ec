package dvdw.backup;

import static dvdw.schema.etl.Tables.BATCH;

import dvdw.load.Loader;
import dvdw.warehouse.Failure;
import dvdw.warehouse.FilePermissions;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jooq.DSLContext;
import org.postgresql.PGConnection;

/** Writes a warehouse's state between two loads, and its home's settings, checks and jobs, to a new file. */
public record Backup(Loader loader, Home home) {
    /** The file is created atomically, and only its owner can read it. */
    public BackupSummary writeTo(Path file) {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw Failure.usage(file + " exists already, and a backup overwrites nothing. Name a new file.");
        }
        Path directory = file.toAbsolutePath().resolveSibling("");
        if (!Files.isDirectory(directory)) {
            throw Failure.usage("The directory " + directory + " does not exist. Create it, or name a file elsewhere.");
        }
        return loader.runWithLoadLock(() -> loader.warehouse()
                .inReadTransaction(snapshot ->
                        snapshot.connectionResult(connection -> writeSnapshot(snapshot, connection, file))));
    }

    private BackupSummary writeSnapshot(DSLContext snapshot, Connection connection, Path file) {
        // A backup of an empty warehouse could be mistaken for one of the intended warehouse.
        if (!snapshot.fetchExists(BATCH)) {
            throw Failure.usage("This warehouse has never run a load, so there is nothing to back up.")
                    .withRemedy("Check the home directory", Parameter.HOME)
                    .withRemedy("If the warehouse is on an external server, check its URL", Parameter.DATABASE_URL);
        }
        try {
            Manifest manifest = Manifest.of(connection, HomeFiles.scan(home));
            Path partial = FilePermissions.createPartialFile(file);
            partial.toFile().deleteOnExit();
            try {
                long rowCount = writeZip(manifest, connection, partial);
                try (var channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                    channel.force(true);
                }
                Files.move(partial, file);
                return new BackupSummary(rowCount, manifest.homeFiles());
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException | SQLException e) {
            throw Failure.failed(file + " could not be written: " + Failure.describe(e), e);
        }
    }

    private long writeZip(Manifest manifest, Connection connection, Path file) throws IOException, SQLException {
        long rowCount = 0;
        try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(Manifest.ENTRY_NAME));
            manifest.write(zip);
            for (String path : manifest.homeFiles().paths()) {
                zip.putNextEntry(new ZipEntry(HomeFiles.getEntryName(path)));
                HomeFiles.writeFile(home, path, zip);
            }
            // COPY delivers one row at a time, and deflating each separately is slow.
            var entry = new BufferedOutputStream(zip, 1 << 16);
            for (String table : manifest.tables()) {
                zip.putNextEntry(new ZipEntry(Manifest.getEntryName(table)));
                rowCount += connection
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut("copy " + table + " to stdout (format csv, header)", entry);
                entry.flush();
            }
        }
        return rowCount;
    }
}
