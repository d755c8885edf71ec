package dvdw.staging.change;

import dvdw.staging.changelog.ColumnFragments;
import dvdw.staging.export.Export;
import dvdw.staging.export.ExportRepository;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jooq.impl.DSL;

/** Restores the states of later exports after an older export (a backfill) has been staged. */
public record BackfillReconciler(StagingContext context) {
    /** Call after the export's classified rows have been appended. */
    void reconcileLaterExports(Export export) {
        restoreLaterStates(export.id(), Objects.requireNonNull(export.time()), ChangeAppender.APPENDED_ROWS);
        String copiedColumns = new ColumnFragments(context.getTable())
                .buildCopySelectList(Map.of("etl_changed_at", "next_change.etl_changed_at", "etl_line", "0"));
        context.execute(context.readSql(getClass(), "revoke_deletions.sql")
                .with("copied_columns", DSL.raw(copiedColumns))
                .with(
                        "snapshots",
                        ExportRepository.selectSeriesSnapshots(
                                export, context.landedTable().peers())));
    }

    /**
     * Appends the states of later exports again, for the keys that a backfill has changed.
     *
     * @param appendedRows a relation of the rows that the export {@code exportId} has just appended
     */
    public void restoreLaterStates(int exportId, Instant time, String appendedRows) {
        String restoredColumns = new ColumnFragments(context.getTable())
                .buildCopySelectList(Map.of(
                        "etl_changed_at",
                                "greatest(next_export.export_time, incoming.etl_changed_at) + interval '1 microsecond'",
                        "etl_line", "0",
                        "etl_extract_id", "next_export.export_id",
                        "etl_batch_id", String.valueOf(context.batch().id())));
        context.execute(context.readSql(getClass(), "restore_later_states.sql")
                .with("appended_rows", DSL.raw(appendedRows))
                .with("restored_columns", DSL.raw(restoredColumns))
                .with("export_id", exportId)
                .with("export_time", time));
    }
}
