package dvdw.staging.deletion;

import dvdw.source.config.SharedSource;
import dvdw.staging.change.Baseline;
import dvdw.staging.change.StagingContext;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.export.Export;
import dvdw.staging.landing.LandedExport;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.SqlFile;
import org.jooq.Record;
import org.jooq.SQL;

/** Refuses a file that looks like a snapshot with deleted rows, if its settings do not specify whether it is one. */
public record UndeclaredSnapshotCheck(StagingContext context) {
    /** A file looks like a snapshot if it repeats this many staged rows for each one that it lacks. */
    private static final int MIN_REPEATED_ROWS_PER_OMISSION = 9;

    /**
     * Throws if the export repeats nearly all staged rows of its key range, and lacks a few.
     *
     * @param export the table's newest export in this batch
     */
    public void refuseIfRowsAreOmitted(Export export, long unchangedCount) {
        ChangeLogTable changeLog = context.getChangeLog();
        var missingRows = new MissingRows(context, export.id(), Baseline.ofLatest(changeLog));
        if (unchangedCount < MIN_REPEATED_ROWS_PER_OMISSION
                || !mayBeUndeclaredSnapshot(export)
                || isPartOfMasterData(export.landed(), missingRows)) {
            return;
        }
        LandedExport landed = export.landed();
        SQL incoming = changeLog.selectLanded(landed.extractIds());
        SqlFile isInRange = changeLog
                .readSql(getClass(), "is_in_export_range.sql")
                .with("incoming", incoming)
                .with(
                        "duplicate_file_names",
                        context.landedTable().duplicateFiles().stream()
                                .filter(file -> file.label().equals(landed.label()))
                                .map(LandedTable.DuplicateFile::name)
                                .toArray(String[]::new));
        if (missingRows.createTableForSeries(isInRange.toSql(), missingRows.buildIsLanded(export)) > 0) {
            Record summary = context.fetchRow(changeLog
                    .readSql(getClass(), "summarize_omissions.sql")
                    .with("incoming", incoming)
                    .with("extract_ids", landed.extractIds().toArray(Integer[]::new)));
            long repeatedCount = summary.get("repeated_count", long.class);
            long missingCount = summary.get("missing_count", long.class);
            if (missingCount > 0 && repeatedCount >= MIN_REPEATED_ROWS_PER_OMISSION * missingCount) {
                throw Failure.refused(landed.name() + " repeats " + repeatedCount + " known rows of "
                                + context.getTable().name() + " and lacks " + missingCount + " among them, such as "
                                + changeLog.getLeadingKeyName() + " " + summary.get("first_key")
                                + ". Nothing was published.")
                        .withRemedy(
                                "If the missing rows were deleted, load it as a snapshot", Parameter.SNAPSHOT, "true")
                        .withRemedy("If they still exist, load it as a partial export", Parameter.SNAPSHOT, "false");
            }
        }
        missingRows.dropTable();
    }

    private boolean mayBeUndeclaredSnapshot(Export export) {
        LandedExport landed = export.landed();
        return context.landedTable().source().isFileExport()
                && context.landedTable()
                        .sharing()
                        .filter(SharedSource::isDenormalized)
                        .isEmpty()
                && !(landed.hasSnapshotSetting() || landed.isDirect() || landed.hasRejectWithoutKey())
                && !(context.landedTable().isBackfillInterval() || export.isBackfill())
                // A contiguous key range omits no key.
                && (landed.keyRange().isEmpty() || context.getTable().isLinkTable());
    }

    /** Customers and copies move between the stores' exports, so an export with under 90% of them proves nothing. */
    private boolean isPartOfMasterData(LandedExport landed, MissingRows missingRows) {
        return context.getTable().findEventTime().isEmpty()
                && missingRows.countPresentRows(landed.rowCount() * 2) * 9 > landed.rowCount() * 10;
    }
}
