package dvdw.staging;

import dvdw.metadata.WatermarkStore;
import dvdw.source.spi.ExportLabel;
import dvdw.staging.change.Baseline;
import dvdw.staging.change.ChangeDetector;
import dvdw.staging.change.SharedRows;
import dvdw.staging.change.StagingContext;
import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.deletion.DeletionDetector;
import dvdw.staging.export.Export;
import dvdw.staging.export.ExportRepository;
import dvdw.staging.export.Staleness;
import dvdw.staging.landing.LandedExport;
import dvdw.warehouse.SqlFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Record;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/** Stages one table's exports, oldest first, so that one batch gives the same change log as a batch per export. */
record ExportStager(
        StagingContext context,
        DeletionDetector deletionDetector,
        WatermarkStore watermarks,
        Map<ExportLabel, Staleness> stalenessByLabel) {
    void stageExports(List<Export> exports) {
        List<Export> group = new ArrayList<>();
        for (Export export : exports) {
            if (mustBeStagedAlone(export)) {
                stageInRounds(group);
                group.clear();
                stageExport(export);
            } else {
                group.add(export);
            }
        }
        stageInRounds(group);
    }

    /** Exports can be staged together only if they just add and change rows, in the order in which they were read. */
    private boolean mustBeStagedAlone(Export export) {
        LandedExport landed = export.landed();
        return export.isBackfill()
                || !context.landedTable().peers().isEmpty()
                || landed.isDirect()
                || landed.isComplete()
                || landed.asOf().isPresent()
                || !landed.isDated();
    }

    private void stageInRounds(List<Export> group) {
        if (group.size() <= 1 || !context.landedTable().statistics().hasLandingRows()) {
            group.forEach(this::stageExport);
            return;
        }
        ChangeLogTable changeLog = context.getChangeLog();
        group.forEach(export -> context.exportRepository().insertExport(context.landedTable(), export));
        List<Integer> extractIds = group.stream()
                .flatMap(export -> export.landed().extractIds().stream())
                .toList();
        context.execute(
                context.readSql(getClass(), "assign_rounds.sql").with("incoming", changeLog.selectLanded(extractIds)));
        context.transaction().execute("create index on round_row (round); analyze round_row");
        long roundCount = context.transaction()
                .fetchSingle("select coalesce(max(round), 0) from round_row")
                .get(0, long.class);
        for (long round = 1; round <= roundCount; round++) {
            appendChanges(
                    DSL.raw("(select * from round_row where round = " + round + ")"),
                    Baseline.ofLatest(changeLog),
                    Optional.empty(),
                    Optional.empty());
        }
        context.transaction().execute("drop table round_row");
    }

    private void stageExport(Export export) {
        LandedExport landed = export.landed();
        ChangeLogTable changeLog = context.getChangeLog();
        context.exportRepository().insertExport(context.landedTable(), export);
        if (landed.isDirect()) {
            stageDuplicateKeys(export);
            return;
        }
        Optional<Export> backfill = Optional.of(export).filter(Export::precedesStagedExport);
        Optional<ExportRepository.Snapshot> laterSnapshot = backfill.flatMap(_ -> context.exportRepository()
                .findSnapshotAfter(export, context.landedTable().peers()));
        // A link table has no history, so a later snapshot supersedes all rows of an older export.
        if (laterSnapshot.isPresent() && context.getTable().isLinkTable()) {
            return;
        }
        Optional<Staleness> evidence =
                landed.isDated() ? Optional.empty() : Optional.ofNullable(stalenessByLabel.get(landed.label()));
        Baseline baseline = createBaseline(export);
        if (landed.rowCount() > 0) {
            appendExport(export, baseline, evidence, backfill);
            evidence.ifPresent(present -> refuseIfRowsAreReinserted(export, present));
        }
        if (landed.isComplete() && context.landedTable().source().isFileExport()) {
            deletionDetector.detectInSnapshot(
                    export, export.isBackfill() ? baseline : Baseline.ofLatest(changeLog), evidence);
        } else if (landed.isComplete()) {
            deletionDetector.detectInLiveSource(export, watermarks);
        }
        laterSnapshot.ifPresent(deletionDetector::detectInPublishedSnapshot);
    }

    private void refuseIfRowsAreReinserted(Export export, Staleness evidence) {
        Record reinserted = context.fetchRow(context.readSql(getClass(), "count_reinserted_rows.sql")
                .with("extract_ids", export.landed().extractIds().toArray(Integer[]::new))
                .with(
                        "snapshots",
                        ExportRepository.selectSeriesSnapshots(
                                export, context.landedTable().peers()))
                .with("newest_event_time", evidence.newestEvent()));
        if (reinserted.get(0, long.class) > 0) {
            throw context.createStaleRefusal(
                    evidence,
                    export.landed().name(),
                    "add " + reinserted.get(0) + " of its rows that a later snapshot lacks, such as "
                            + context.getChangeLog().getLeadingKeyName() + " " + reinserted.get(1));
        }
    }

    private Baseline createBaseline(Export export) {
        ChangeLogTable changeLog = context.getChangeLog();
        if (!export.precedesStagedExport()) {
            return Baseline.ofLatest(changeLog);
        }
        changeLog.createLandingTable(context.transaction());
        SqlFile isNeeded = changeLog
                .formatSql(
                        export.isBackfill() && export.landed().isComplete()
                                ? "true"
                                : "({key}) in (select {key} from {incoming} as incoming)")
                .with("incoming", changeLog.selectLanded(export.landed().extractIds()));
        return Baseline.createAt(
                context.transaction(), changeLog, export.id(), Objects.requireNonNull(export.time()), isNeeded.toSql());
    }

    /** The rows of an initial load are already in the change log, except for deletion markers. */
    private void stageDuplicateKeys(Export export) {
        LandedExport landed = export.landed();
        if (landed.isStagedWithoutDuplicates()) {
            return;
        }
        ChangeLogTable changeLog = context.getChangeLog();
        SQL incoming = changeLog.selectLanded(landed.extractIds());
        changeLog.createLandingTable(context.transaction());
        int movedCount = context.execute(
                changeLog.readSql(getClass(), "move_duplicate_keys.sql").with("incoming", incoming));
        context.transaction().execute("analyze " + changeLog.getLandingTableName());
        context.counts().add(Counter.MOVED_TO_LANDING, movedCount);
        appendExport(export, Baseline.ofLatest(changeLog), Optional.empty(), Optional.empty());
    }

    private void appendExport(
            Export export, Baseline baseline, Optional<Staleness> evidence, Optional<Export> backfill) {
        SQL incoming = context.getChangeLog().selectLanded(export.landed().extractIds());
        new SharedRows(context).trackSentRows(export, () -> appendChanges(incoming, baseline, evidence, backfill));
    }

    private void appendChanges(
            SQL incoming, Baseline baseline, Optional<Staleness> evidence, Optional<Export> backfill) {
        long previousCount = context.counts().get(Counter.APPENDED);
        new ChangeDetector(context).appendChanges(incoming, baseline, evidence, backfill);
        if (context.counts().get(Counter.APPENDED) > previousCount) {
            context.getChangeLog().refreshStatistics(context.transaction());
        }
    }
}
