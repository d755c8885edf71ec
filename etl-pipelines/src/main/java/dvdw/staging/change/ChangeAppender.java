package dvdw.staging.change;

import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.changelog.ColumnFragments;
import dvdw.staging.export.Export;
import dvdw.warehouse.SqlFile;
import java.util.Map;
import java.util.Optional;
import org.jooq.impl.DSL;

/** Appends the rows of {@code classified_row} to the change log, and records the changes that they supersede. */
public record ChangeAppender(StagingContext context) {
    public static final String APPENDED_ROWS = "(select * from classified_row where is_appended)";

    /** @param backfill the export, if it is older than a published one */
    void appendRows(ClassificationSummary summary, Optional<Export> backfill) {
        ChangeLogTable changeLog = context.getChangeLog();
        addCounts(summary, backfill.isPresent());
        context.execute(changeLog.buildAppend(APPENDED_ROWS));
        boolean hasCopies = summary.precedesDeletionCount() > 0;
        if (hasCopies) {
            String copiedColumns = new ColumnFragments(context.getTable())
                    .buildCopySelectList(Map.of("etl_changed_at", "updated_at", "etl_line", "0"));
            context.execute(context.readSql(getClass(), "append_before_deletion.sql")
                    .with("copied_columns", DSL.raw(copiedColumns)));
        }
        backfill.ifPresent(new BackfillReconciler(context)::reconcileLaterExports);
        boolean mayChangeAbsentValues = backfill.isPresent()
                || summary.lateCount() > 0
                || (summary.historyCount() > 0
                        && context.landedTable().statistics().hasAbsentValues());
        boolean hasSuccessors = mayChangeAbsentValues && new AbsentValueFiller(context).carryValuesForward();
        changeLog.recordSuperseded(
                context.transaction(),
                backfill.isPresent() || hasCopies || hasSuccessors
                        ? changeLog.buildSupersedeForKeys("changed_key")
                        : buildSupersedeForClassifiedRows(changeLog));
    }

    /** Each classified row identifies its baseline, so the change log need not be read again. */
    public static SqlFile buildSupersedeForClassifiedRows(ChangeLogTable changeLog) {
        return changeLog.buildSupersede(changeLog
                .readSql(ChangeAppender.class, "appended_and_baseline_changes.sql")
                .toSql());
    }

    private void addCounts(ClassificationSummary summary, boolean isBackfill) {
        StagingCounts counts = context.counts();
        counts.add(Counter.APPENDED, summary.appendedCount());
        counts.addAmount(Counter.APPENDED, summary.appendedAmount());
        counts.add(Counter.DELETED, summary.deletedCount());
        counts.add(Counter.LATE, isBackfill ? 0 : summary.lateCount());
        counts.add(Counter.CORRECTS_UPDATE_TIME, summary.correctsUpdateTimeCount());
        counts.add(Counter.SKIPPED, summary.skippedCount());
    }
}
