package dvdw.staging;

import java.util.List;
import java.util.stream.Stream;

/**
 * The row counts of one table in a batch.
 *
 * @param conflicts rows that were superseded by a later row with the same key and last_update
 * @param retained rows that are missing from the source, but are kept in the warehouse
 */
public record TableLoadResult(
        String table,
        long read,
        long loaded,
        long unchanged,
        long rejected,
        long conflicts,
        long deleted,
        long retained,
        List<String> warnings) {
    /** Adds the counts of another source of the same table. */
    public TableLoadResult plus(TableLoadResult other) {
        return new TableLoadResult(
                table,
                read + other.read,
                loaded + other.loaded,
                unchanged + other.unchanged,
                rejected + other.rejected,
                conflicts + other.conflicts,
                deleted + other.deleted,
                retained + other.retained,
                Stream.concat(warnings.stream(), other.warnings.stream()).toList());
    }
}
