package dvdw.staging.deletion;

import java.time.Duration;

/**
 * How rows that are missing from their source are handled.
 *
 * @param purgeAfter a missing fact that is older than this, and than all remaining facts, counts as purged and is retained
 */
public record DeletionPolicy(Choice choice, RowThreshold limit, Duration purgeAfter) {
    public enum Choice {
        /** Delete the rows, but refuse the batch if their count exceeds the limit. */
        CHECK,
        /** Delete the rows, whatever their count. */
        APPLY,
        /** Retain all rows. */
        KEEP
    }
}
