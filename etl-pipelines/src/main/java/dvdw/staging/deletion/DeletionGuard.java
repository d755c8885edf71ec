package dvdw.staging.deletion;

import dvdw.staging.change.StagingContext;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.export.Export;
import dvdw.staging.export.Staleness;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.util.Optional;
import org.jooq.Record;

/** Refuses deletions that may be unintended, unless the policy explicitly applies or keeps them. */
record DeletionGuard(StagingContext context, DeletionPolicy policy) {
    /** Refuses a stale export that lacks rows which a later export contained. */
    void refuseIfStale(Export export, Optional<Staleness> staleness) {
        if (staleness.isEmpty() || policy.choice() != DeletionPolicy.Choice.CHECK) {
            return;
        }
        ChangeLogTable changeLog = context.getChangeLog();
        Record laterRows = context.fetchRow(changeLog
                .formatSql(
                        "select count(*), min({leading_key}) from missing_row where not is_out_of_scope and {leading_key} <@ {keys}")
                .with("keys", Staleness.selectLaterKeys(staleness, context.landedTable(), context.batch())));
        if (laterRows.get(0, long.class) > 0) {
            throw context.createStaleRefusal(
                    staleness.get(),
                    export.landed().name(),
                    "delete " + laterRows.get(0) + " of the rows that a later export contained, such as "
                            + changeLog.getLeadingKeyName() + " " + laterRows.get(1));
        }
    }

    void refuseIfTooMany(MissingRows missingRows, long voidedCount, long purgedCount) {
        if (policy.choice() == DeletionPolicy.Choice.CHECK) {
            refuseIfOverLimit(missingRows, voidedCount, voidedCount + purgedCount);
            refuseIfLikelyPurge(missingRows, voidedCount);
        }
    }

    /**
     * {@code missingCount} includes purged rows, although they are retained: when a table of many years is truncated,
     * its last 90 days alone may be under the limit.
     */
    private void refuseIfOverLimit(MissingRows missingRows, long voidedCount, long missingCount) {
        boolean isSourceEmpty = context.landedTable().statistics().getReadCount() == 0 && voidedCount > 0;
        if (voidedCount <= policy.limit().rows() && !isSourceEmpty) {
            return;
        }
        long presentCount = missingRows.countPresentRows(Long.MAX_VALUE);
        boolean isSignificant = voidedCount > policy.limit().rows() || missingCount == presentCount;
        if (isSignificant && policy.limit().isExceededBy(missingCount, presentCount)) {
            throw createRefusal(
                    missingCount + " of the " + presentCount + " rows",
                    "over the limit of " + policy.limit(),
                    voidedCount);
        }
    }

    /** A source with a short retention period, or whose purge skips a few rows, loses too few a day for the limit. */
    private void refuseIfLikelyPurge(MissingRows missingRows, long voidedCount) {
        if (voidedCount > policy.limit().rows()
                && context.getTable().findEventTime().isPresent()) {
            long remainingCount = context.fetchRow(missingRows
                            .readSql("count_remaining_old_facts.sql")
                            .with("tolerated_count", policy.limit().rows())
                            .with("voided_count", voidedCount))
                    .get(0, long.class);
            if (remainingCount < voidedCount) {
                throw createRefusal(
                        voidedCount + " of the oldest rows",
                        "like a purge (see load.purge_after in dvdw.yaml)",
                        voidedCount);
            }
        }
    }

    private Failure createRefusal(String rowDescription, String reason, long voidedCount) {
        return Failure.refused(rowDescription + " of " + context.getTable().name() + " are missing from "
                        + context.landedTable().source().name() + ", which is " + reason
                        + ". Nothing was published.\nIf the source lost them by mistake, restore them and load again.")
                .withRemedy("Otherwise keep them in the warehouse", Parameter.DELETIONS, "keep")
                .withRemedy("Or delete " + voidedCount + " from the warehouse too", Parameter.DELETIONS, "apply");
    }
}
