package dvdw.staging.change;

import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.export.Staleness;
import dvdw.warehouse.Failure;
import java.util.Optional;
import org.jooq.Record;

/** Logs the key collisions and conflicts in {@code classified_row}, and refuses rows whose order is ambiguous. */
record ChangeValidator(StagingContext context) {
    void validateRows(ClassificationSummary summary, Optional<Staleness> staleness) {
        if (summary.collisionCandidateCount() + summary.conflictLoserCount() + summary.staleCount() > 0) {
            context.execute(context.getChangeLog()
                    .formatSql("analyze classified_row ({key}, may_collide, is_conflict_loser, is_appended)"));
        }
        if (summary.collisionCandidateCount() > 0
                && context.execute(context.readSql(getClass(), "log_key_collisions.sql")) > 0) {
            context.transaction().execute("analyze etl.key_collision");
        }
        if (summary.missingOffsetCount() > 0) {
            throw Failure.refused(
                    context.landedTable().exports().getLast().name() + " has times without an offset, and the"
                            + " stored ones had one, so it is ambiguous which rows are newer. Nothing was published."
                            + "\nIn dvdw.yaml, set the \"timezone\" of the source or the table to the zone of these times.");
        }
        if (summary.staleCount() > 0) {
            refuseStaleRows(staleness.orElseThrow());
        }
        if (summary.conflictLoserCount() > 0) {
            context.counts().add(Counter.CONFLICT, context.execute(context.readSql(getClass(), "log_conflicts.sql")));
        }
    }

    private void refuseStaleRows(Staleness staleness) {
        Record row = context.transaction()
                .fetchOne(context.readSql(getClass(), "first_stale_row.sql").toSql());
        if (row != null) {
            throw context.createStaleRefusal(
                    staleness,
                    row.get("place", String.class),
                    "replace values from a later export, in " + row.get("stale_count") + " of its rows, first in line "
                            + row.get("etl_line") + " ("
                            + context.getChangeLog().getLeadingKeyName() + " " + row.get("row_key") + ")");
        }
    }
}
