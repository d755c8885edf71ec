package dvdw.api.rejects;

import org.jspecify.annotations.Nullable;

/**
 * Selects entries of the error log.
 *
 * @param table null for all source tables
 * @param batchId null for all batches
 * @param includesResolved whether to include the entries that are closed, dismissed or repeated by a later batch
 */
public record RejectFilter(@Nullable String table, @Nullable Long batchId, boolean includesResolved) {
    public static final RejectFilter OPEN = new RejectFilter(null, null, false);
    public static final RejectFilter ALL = new RejectFilter(null, null, true);

    /** Every entry that the batch logged, open or not. */
    public static RejectFilter ofBatch(long batchId) {
        return new RejectFilter(null, batchId, true);
    }

    public RejectFilter withTable(@Nullable String newTable) {
        return new RejectFilter(newTable, batchId, includesResolved);
    }
}
