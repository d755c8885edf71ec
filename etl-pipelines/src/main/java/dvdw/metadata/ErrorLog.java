package dvdw.metadata;

import static dvdw.schema.etl.Tables.ERROR_LOG;

import dvdw.bulk.BinaryCopy;
import dvdw.schema.etl.enums.ErrorKind;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Writes one table's invalid rows to {@code etl.error_log}, outside the batch's transaction, so that a refusal keeps them. */
public final class ErrorLog {
    private static final int BUFFER_SIZE = 1_000;
    private static final List<String> COLUMNS = List.of(
            "batch_id",
            "table_name",
            "kind",
            "place",
            "line",
            "row_key",
            "column_name",
            "reason",
            "raw_text",
            "row_checksum");

    public record Entry(
            ErrorKind kind,
            String extractName,
            long line,
            @Nullable Long rowKey,
            @Nullable String column,
            String reason,
            String rawText) {}

    private record BufferedEntry(Entry entry, @Nullable Long rowChecksum) {}

    private final Warehouse warehouse;
    private final Batch batch;
    private final String table;
    private final List<BufferedEntry> buffer = new ArrayList<>();

    public ErrorLog(Warehouse warehouse, Batch batch, String table) {
        this.warehouse = warehouse;
        this.batch = batch;
        this.table = table;
    }

    public void add(Entry entry) {
        add(entry, null);
    }

    /** Adds an entry with the hash that a source database computed for its row. */
    public void add(Entry entry, @Nullable Long rowChecksum) {
        buffer.add(new BufferedEntry(entry, rowChecksum));
        if (buffer.size() == BUFFER_SIZE) {
            flush();
        }
    }

    public void flush() {
        if (buffer.isEmpty()) {
            return;
        }
        try (var copy = new BinaryCopy(warehouse, () -> "etl.error_log", COLUMNS)) {
            for (BufferedEntry buffered : buffer) {
                Entry entry = buffered.entry();
                copy.writeRow(new @Nullable Object[] {
                    batch.id(),
                    table,
                    entry.kind().getLiteral(),
                    entry.extractName(),
                    entry.line(),
                    entry.rowKey(),
                    entry.column(),
                    escapeNul(entry.reason()),
                    escapeNul(entry.rawText()),
                    buffered.rowChecksum()
                });
            }
            copy.finish();
            buffer.clear();
        } catch (SQLException e) {
            throw Failure.failed("The error log could not be written: " + Failure.describe(e), e);
        }
    }

    /** The first {@code maxCount} entries of a kind, each as "extract, line N: reason". */
    public static List<String> fetchExamples(
            DSLContext sql, Batch batch, String table, String namePrefix, ErrorKind kind, int maxCount) {
        return sql.selectFrom(ERROR_LOG)
                .where(ERROR_LOG.BATCH_ID.eq(batch.id()), ERROR_LOG.TABLE_NAME.eq(table), ERROR_LOG.KIND.eq(kind))
                .and(ERROR_LOG.PLACE.startsWith(namePrefix))
                .orderBy(ERROR_LOG.ERROR_ID)
                .limit(maxCount)
                .fetch(entry -> entry.getPlace() + ", line " + entry.getLine() + ": " + entry.getReason() + ".");
    }

    private static String escapeNul(String text) {
        return text.replace("\0", "\\0");
    }
}
