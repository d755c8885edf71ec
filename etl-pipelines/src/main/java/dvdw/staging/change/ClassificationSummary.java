package dvdw.staging.change;

import java.math.BigDecimal;
import org.jooq.Record;

/** The counts of {@code classified_row} by flag, which decide which further statements must run. */
record ClassificationSummary(
        long appendedCount,
        BigDecimal appendedAmount,
        long deletedCount,
        long lateCount,
        long skippedCount,
        long precedesDeletionCount,
        long conflictLoserCount,
        long collisionCandidateCount,
        long correctsUpdateTimeCount,
        long missingOffsetCount,
        long staleCount,
        long historyCount) {
    /** @param row the result of {@code summarize_classified.sql} */
    static ClassificationSummary from(Record row) {
        return new ClassificationSummary(
                row.get("appended_count", long.class),
                row.get("appended_amount", BigDecimal.class),
                row.get("deleted_count", long.class),
                row.get("late_count", long.class),
                row.get("skipped_count", long.class),
                row.get("precedes_deletion_count", long.class),
                row.get("conflict_loser_count", long.class),
                row.get("collision_candidate_count", long.class),
                row.get("corrects_update_time_count", long.class),
                row.get("missing_offset_count", long.class),
                row.get("stale_count", long.class),
                row.get("history_count", long.class));
    }
}
