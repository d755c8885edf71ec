package dvdw.source.file.sqlite;

import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.record.RecordFile;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.file.record.TableCriteria;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteLimits;

/**
 * A snapshot of a SQLite database, taken with its backup API in one read-only transaction. The snapshot includes the
 * write-ahead log, and the database's writers are blocked for the copy at most, not for the whole load.
 */
public final class SqliteFile implements RecordFile {
    private static final String MAGIC = "SQLite format 3\0";
    private static final int VERSION_OFFSET = 18;
    private static final String WAL_VERSION = "\2";
    private static final int LOCK_TIMEOUT_MILLIS = 60_000;
    private static final int ALL_PAGES = -1;
    private static final String LIST_TABLES = """
            select name from sqlite_schema
            where type in ('table', 'view') and name not like 'sqlite!_%' escape '!'
            order by name""";

    private final ExportFile file;
    private final Path snapshot;
    private final List<SqliteTable> tables = new ArrayList<>();

    private SqliteFile(ExportFile file, Path snapshot) {
        this.file = file;
        this.snapshot = snapshot;
    }

    public static boolean hasSqliteHeader(ExportFile file) {
        return readHeader(file).startsWith(MAGIC);
    }

    /** A download lacks the write-ahead log, and with it the latest commits. */
    public static void refuseIfWalMode(ExportFile download) {
        if (readHeader(download).startsWith(WAL_VERSION, VERSION_OFFSET)) {
            throw Failure.refused(download.name() + " is in WAL mode, so a download may lack its latest commits."
                    + " On the server, copy it with VACUUM INTO, and load the copy.");
        }
    }

    private static String readHeader(ExportFile file) {
        try (InputStream in = Files.newInputStream(file.path())) {
            return new String(in.readNBytes(VERSION_OFFSET + 1), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw file.createReadError(e);
        }
    }

    /** Also gives {@code file} the snapshot's digest, because a commit may change only the write-ahead log. */
    public static SqliteFile open(ExportFile file) {
        SqliteFile database = new SqliteFile(file, createSnapshotPath(file));
        try {
            database.takeSnapshot();
            file.computeDigestFrom(database.snapshot);
            return database;
        } catch (SQLException e) {
            database.close();
            throw database.createError(file.name(), e);
        }
    }

    private static Path createSnapshotPath(ExportFile file) {
        try {
            if (Files.size(file.path()) > InputSizeLimits.MAX_UNCOMPRESSED_BYTES) {
                throw Failure.refused(file.name() + " is larger than "
                        + InputSizeLimits.MAX_UNCOMPRESSED_BYTES / InputSizeLimits.MEGABYTE
                        + " MB. Export its tables as CSV.");
            }
            Path directory = Files.createTempDirectory("dvdw-sqlite");
            Path snapshot = directory.resolve("snapshot.db");
            // In case the process is terminated before close().
            directory.toFile().deleteOnExit();
            snapshot.toFile().deleteOnExit();
            return snapshot;
        } catch (IOException e) {
            throw file.createReadError(e);
        }
    }

    private void takeSnapshot() throws SQLException {
        try (SQLiteConnection connection = connect(file.path(), "");
                Statement statement = connection.createStatement()) {
            // The query acquires the read lock, which the transaction holds during the backup.
            connection.setAutoCommit(false);
            try (ResultSet names = statement.executeQuery(LIST_TABLES)) {
                while (names.next()) {
                    tables.add(new SqliteTable(this, names.getString(1)));
                }
            }
            int resultCode = connection.getDatabase().backup("main", snapshot.toString(), null, 0, 0, ALL_PAGES);
            if (resultCode != SQLiteErrorCode.SQLITE_OK.code) {
                throw new SQLException(SQLiteErrorCode.getErrorCode(resultCode).message, null, resultCode);
            }
        }
    }

    SQLiteConnection connectToSnapshot() throws SQLException {
        SQLiteConnection connection = connect(snapshot, "?immutable=1");
        connection.setLimit(SQLiteLimits.SQLITE_LIMIT_LENGTH, InputSizeLimits.MAX_ROW_CHARACTERS);
        return connection;
    }

    private static SQLiteConnection connect(Path path, String uriQuery) throws SQLException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(LOCK_TIMEOUT_MILLIS);
        return (SQLiteConnection) config.createConnection("jdbc:sqlite:" + path.toUri() + uriQuery);
    }

    Failure createTableError(String tableName, SQLException cause) {
        return createError(file.name() + ", table " + tableName, cause);
    }

    private Failure createError(String subject, SQLException cause) {
        return switch (SQLiteErrorCode.getErrorCode(cause.getErrorCode())) {
            case SQLITE_TOOBIG -> file.createRowLengthError();
            case SQLITE_CORRUPT, SQLITE_NOTADB ->
                Failure.refused(subject + " is damaged or truncated. Copy it again, with the .backup command of"
                        + " sqlite3 if it is in use.");
            case SQLITE_BUSY ->
                Failure.failed(subject + " was locked by another program for " + LOCK_TIMEOUT_MILLIS / 1000
                        + " s. Load it again after that program's transaction.");
            case SQLITE_CANTOPEN, SQLITE_READONLY ->
                Failure.failed(subject + " could not be opened. SQLite needs to create a -shm file beside a"
                        + " database in WAL mode, or to roll back a -journal file. Copy these files and the database"
                        + " to a writable directory, and open it once with sqlite3.");
            default -> Failure.failed(subject + " could not be read: " + cause.getMessage());
        };
    }

    @Override
    public List<? extends RecordGrid> listGrids() {
        return tables;
    }

    /** As in a workbook, a table with an unknown name is read only if the file's name identifies its content. */
    @Override
    public List<? extends RecordGrid> findGrids(TableCriteria table) {
        List<SqliteTable> namedTables = tables.stream()
                .filter(grid -> table.matchesName(grid.getName()))
                .toList();
        return namedTables.isEmpty()
                        && table.matchesFile()
                        && tables.stream().noneMatch(grid -> table.matchesAnyTable(grid.getName()))
                ? tables.stream().filter(table::hasKey).toList()
                : namedTables;
    }

    @Override
    public void close() {
        FileUtils.deleteQuietly(snapshot.toFile().getParentFile());
    }
}
