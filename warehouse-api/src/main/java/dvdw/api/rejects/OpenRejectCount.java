package dvdw.api.rejects;

import java.util.List;
import org.jooq.DSLContext;

/**
 * The open entries of one source table and kind that published batches logged, and that the metrics therefore exclude.
 *
 * @param count rows, or values for {@link RejectKind#VALUE_DROPPED}
 */
public record OpenRejectCount(String table, RejectKind kind, long count) {
    /** Reads the view that the report also reads. Ordered by kind, then by table. */
    public static List<OpenRejectCount> fetchAll(DSLContext transaction) {
        return transaction
                .fetch("select table_name, kind, row_count from analytics.open_rejects")
                .map(row -> new OpenRejectCount(
                        row.get("table_name", String.class),
                        RejectKind.fromCode(row.get("kind", String.class)),
                        row.get("row_count", long.class)));
    }
}
