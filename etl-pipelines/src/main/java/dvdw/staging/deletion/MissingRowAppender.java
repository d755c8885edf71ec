package dvdw.staging.deletion;

import dvdw.staging.change.BackfillReconciler;
import dvdw.staging.change.StagingContext;
import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jooq.impl.DSL;

/** Appends each missing row to the change log as deleted or retained. The rules are in {@code classify_missing.sql}. */
record MissingRowAppender(StagingContext context, DeletionPolicy policy) {
    /** @param backfillTime the export's time, if a later export is already published */
    void appendRows(MissingRows missingRows, Optional<Instant> backfillTime) {
        ChangeLogTable changeLog = context.getChangeLog();
        DSLContext transaction = context.transaction();
        boolean retainsAll = policy.choice() == DeletionPolicy.Choice.KEEP;
        transaction.execute("analyze missing_row");
        // Another store's exports keep reporting their own rows. No export reports those outside a live source's scope.
        SqlFile isRecorded = changeLog
                .formatSql(
                        context.landedTable().source().isFileExport()
                                ? "not is_out_of_scope and {is_observed}"
                                : "true")
                .with("is_observed", missingRows.baseline().isObserved());
        int recordedCount = context.execute(missingRows
                .readSql("classify_missing.sql")
                .with("is_recorded", isRecorded.toSql())
                .with("retains_all", retainsAll)
                .with("purge_after", DSL.raw("interval '" + policy.purgeAfter().toSeconds() + " seconds'")));
        Record summary = transaction.fetchSingle(
                "select count(*) filter (where is_voided), count(*) filter (where is_purged) from classified_missing");
        long voidedCount = summary.get(0, long.class);
        long purgedCount = summary.get(1, long.class);
        new DeletionGuard(context, policy).refuseIfTooMany(missingRows, voidedCount, purgedCount);

        context.execute(changeLog.buildAppend("classified_missing"));
        backfillTime.ifPresent(time ->
                new BackfillReconciler(context).restoreLaterStates(missingRows.exportId(), time, "classified_missing"));
        changeLog.recordSuperseded(transaction, changeLog.buildSupersedeForKeys("missing_row"));
        transaction.execute("drop table classified_missing");

        long deletedCount = retainsAll ? 0 : voidedCount;
        context.counts().add(Counter.DELETED, deletedCount);
        context.counts().add(Counter.PURGED, purgedCount);
        context.counts().add(Counter.RETAINED, recordedCount - deletedCount - purgedCount);
    }
}
