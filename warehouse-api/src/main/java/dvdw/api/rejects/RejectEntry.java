package dvdw.api.rejects;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * An entry of the error log.
 *
 * @param extractName the file, sheet, table or URL that contained the row
 * @param closedBatchId the batch that loaded the corrected row, or null
 * @param dismissedAt null unless the entry is dismissed, like {@code dismissedBy}
 */
public record RejectEntry(
        long id,
        int batchId,
        String table,
        String extractName,
        long line,
        RejectKind kind,
        String reason,
        String rawText,
        @Nullable Integer closedBatchId,
        @Nullable Instant dismissedAt,
        @Nullable String dismissedBy) {
    /** Reads a row of {@code entries.sql}. Plain JDBC, because a jOOQ record per row doubles the CPU time of an export. */
    static RejectEntry from(ResultSet row) throws SQLException {
        OffsetDateTime dismissedAt = row.getObject("dismissed_at", OffsetDateTime.class);
        return new RejectEntry(
                row.getLong("error_id"),
                row.getInt("batch_id"),
                row.getString("table_name"),
                row.getString("place"),
                row.getLong("line"),
                RejectKind.fromCode(row.getString("kind")),
                row.getString("reason"),
                row.getString("raw_text"),
                row.getObject("closed_batch_id", Integer.class),
                dismissedAt == null ? null : dismissedAt.toInstant(),
                row.getString("dismissed_by"));
    }
}
