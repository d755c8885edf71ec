package dvdw.staging;

import static dvdw.schema.etl.Tables.ERROR_LOG;
import static java.util.stream.Collectors.groupingBy;

import dvdw.metadata.Batch;
import dvdw.metadata.HighWatermark;
import dvdw.metadata.WatermarkStore;
import dvdw.model.SourceTable;
import dvdw.schema.etl.enums.ErrorKind;
import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.ReadCoverage;
import dvdw.staging.change.SharedRows;
import dvdw.staging.change.StagingContext;
import dvdw.staging.change.StagingCounts;
import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.deletion.DeletionDetector;
import dvdw.staging.deletion.DeletionPolicy;
import dvdw.staging.deletion.EmptiedFactCheck;
import dvdw.staging.deletion.UndeclaredSnapshotCheck;
import dvdw.staging.event.RecentEvents;
import dvdw.staging.export.ChangeRedater;
import dvdw.staging.export.Export;
import dvdw.staging.export.ExportRepository;
import dvdw.staging.export.ExportScheduler;
import dvdw.staging.export.Staleness;
import dvdw.staging.landing.LandedExport;
import dvdw.staging.landing.LandedTable;
import dvdw.staging.landing.SourceDescriptor;
import dvdw.staging.shared.ObservationStager;
import dvdw.staging.shared.RepeatedKeyCheck;
import dvdw.warehouse.Warehouse;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/** Appends landed rows to the change log, in the transaction that publishes the batch, and records the row counts. */
public final class Stager {
    private final Warehouse warehouse;
    private final DSLContext transaction;
    private final Batch batch;
    private final WatermarkStore watermarks;
    private final DeletionPolicy deletionPolicy;
    private final ZoneId zone;
    private final ChangeRedater redater;
    private final RecentEvents recentEvents;
    private final ExportRepository exportRepository;
    private final ExportScheduler scheduler;
    private final Map<SourceDescriptor, Map<ExportLabel, Staleness>> stalenessBySource = new HashMap<>();
    private @Nullable Instant asOf;
    private boolean haveEventsChanged;

    /** @param tables all source tables of the model */
    public Stager(
            Warehouse warehouse,
            DSLContext transaction,
            Batch batch,
            List<SourceTable> tables,
            List<LandedTable> landedTables,
            WatermarkStore watermarks,
            DeletionPolicy deletionPolicy,
            ChangeRedater redater,
            ZoneId zone) {
        this.warehouse = warehouse;
        this.transaction = transaction;
        this.batch = batch;
        this.watermarks = watermarks;
        this.deletionPolicy = deletionPolicy;
        this.zone = zone;
        this.redater = redater;
        List<SourceTable> directTables = landedTables.stream()
                .filter(LandedTable::isDirect)
                .map(LandedTable::table)
                .toList();
        recentEvents = RecentEvents.read(
                transaction,
                tables.stream().filter(table -> !directTables.contains(table)).toList());
        redater.redateToAsOf(recentEvents.findNewest());
        exportRepository = new ExportRepository(transaction, batch);
        exportRepository.fetchTimes();
        scheduler = new ExportScheduler(batch, exportRepository, watermarks, landedTables, recentEvents);
        asOf = HighWatermark.max(recentEvents.findNewest(), scheduler.findNewestEvent());
        landedTables.stream().collect(groupingBy(LandedTable::source)).forEach(this::assessStaleness);
    }

    private void assessStaleness(SourceDescriptor source, List<LandedTable> sourceTables) {
        Instant newestStored = recentEvents.findNewest();
        Map<ExportLabel, Staleness> byLabel = new HashMap<>();
        sourceTables.stream()
                .flatMap(landedTable -> landedTable.exports().stream())
                .filter(export -> !export.isDated())
                .map(LandedExport::label)
                .distinct()
                .forEach(label -> Optional.ofNullable(scheduler.findNewestEvent(source, label))
                        .filter(newest -> newestStored != null && newest.isBefore(newestStored))
                        .flatMap(newest -> Staleness.assess(transaction, sourceTables, label, newest, zone))
                        .ifPresent(evidence -> byLabel.put(label, evidence)));
        stalenessBySource.put(source, byLabel);
    }

    /** Stage the tables with events first, then call {@link #updateAsOf}: the as-of dates the other tables' changes. */
    public TableLoadResult stage(LandedTable landedTable) {
        var counts = new StagingCounts();
        var context = new StagingContext(transaction, batch, landedTable, exportRepository, asOf, zone, counts);
        new SharedRows(context).registerSource();
        var deletionDetector = new DeletionDetector(context, deletionPolicy);
        advanceDuplicateFiles(landedTable);
        landedTable.sharing().ifPresent(sharing -> new RepeatedKeyCheck(context, sharing).refuseRepeatedKeys());
        List<LandedExport> current = landedTable.exports().stream()
                .map(export -> landedTable.hasObservations() ? export : discardSuperseded(context, export))
                .toList();
        List<Export> scheduled = scheduler.assignExportTimes(landedTable, current, asOf);
        if (landedTable.hasObservations()) {
            new ObservationStager(context).stageExports(scheduled);
        } else {
            new ExportStager(
                            context,
                            deletionDetector,
                            watermarks,
                            stalenessBySource.getOrDefault(landedTable.source(), Map.of()))
                    .stageExports(scheduled);
        }
        new KeyBucketWriter(context).updateBuckets();
        if (counts.get(Counter.CORRECTS_UPDATE_TIME) > 0 && asOf != null) {
            redater.redateChanges(landedTable.table(), asOf);
        }

        // Each count is queried independently of the others, so that the reconciliation check is not a tautology.
        Record landed = context.fetchRow(landedTable
                .getChangeLog()
                .formatSql(
                        landedTable.statistics().hasLandingRows() || counts.get(Counter.MOVED_TO_LANDING) > 0
                                ? "select count(*), coalesce(sum({amount}) filter (where etl_state = 'present'), 0) from {incoming} as incoming"
                                : "select 0, 0")
                .with("incoming", landedTable.getChangeLog().selectLanded(landedTable.listExtractIds())));
        long unchangedCount = landed.get(0, long.class) + counts.get(Counter.DISCARDED) - counts.get(Counter.APPENDED);
        new EmptiedFactCheck(context).refuseIfFactsAreEmptied();
        if (!scheduled.isEmpty()) {
            new UndeclaredSnapshotCheck(context).refuseIfRowsAreOmitted(scheduled.getLast(), unchangedCount);
        }
        var result = new TableLoadResult(
                landedTable.table().name(),
                landedTable.statistics().getReadCount() + landedTable.countDuplicateFileRows(),
                landedTable.hasObservations() ? counts.get(Counter.APPENDED) : countLoaded(landedTable),
                unchangedCount + landedTable.countDuplicateFileRows(),
                countRejected(landedTable),
                counts.get(Counter.CONFLICT),
                counts.get(Counter.DELETED),
                counts.get(Counter.PURGED) + counts.get(Counter.RETAINED),
                new StagingWarnings(context).listWarnings());
        if (result.loaded() + result.deleted() + result.retained() > 0) {
            updateDependentState(landedTable);
        }
        BigDecimal unchangedAmount = landed.get(1, BigDecimal.class)
                .add(counts.getAmount(Counter.DISCARDED))
                .subtract(counts.getAmount(Counter.APPENDED));
        saveResult(result, landedTable, unchangedAmount);
        return result;
    }

    private void advanceDuplicateFiles(LandedTable landedTable) {
        for (LandedTable.DuplicateFile duplicateFile : landedTable.duplicateFiles()) {
            Instant newestEvent = scheduler.findNewestEvent(landedTable.source(), duplicateFile.label());
            if (newestEvent != null) {
                exportRepository.advanceNewestEvent(duplicateFile.exportId(), newestEvent);
            }
        }
    }

    /** Returns the newest events, including those of the tables staged so far. */
    public RecentEvents updateAsOf() {
        if (haveEventsChanged) {
            recentEvents.flagOutliers();
            if (redater.redateToAsOf(recentEvents.findNewest())) {
                exportRepository.fetchTimes();
            }
        }
        asOf = recentEvents.findNewest();
        return recentEvents;
    }

    private static LandedExport discardSuperseded(StagingContext context, LandedExport export) {
        if (export.firstExportId().isEmpty() || export.isDirect() || export.rowCount() == 0) {
            return export;
        }
        Record discarded = context.fetchRow(context.readSql(Stager.class, "discard_superseded.sql")
                .with("first_export_id", export.firstExportId().get())
                .with("extract_ids", export.extractIds().toArray(Integer[]::new))
                .with("is_dated", export.isDated()));
        context.counts().add(Counter.DISCARDED, discarded.get(0, long.class));
        context.counts().addAmount(Counter.DISCARDED, discarded.get(1, BigDecimal.class));
        return discarded.get(0, long.class) == 0 ? export : export.toPartial();
    }

    private void updateDependentState(LandedTable landedTable) {
        landedTable.getChangeLog().refreshStatistics(transaction);
        boolean wasChecksummed = landedTable.getCoverage() instanceof ReadCoverage.ChecksumRanges;
        transaction.execute(landedTable
                .readSql(getClass(), "invalidate_checksums.sql")
                .with("batch_id", batch.id())
                .with("range_bits", RangeChecksum.RANGE_BITS)
                .with(
                        "checksummed_source",
                        wasChecksummed ? landedTable.source().name() : null)
                .toSql());
        if (!landedTable.table().eventColumns().isEmpty()) {
            recentEvents.updateEvents(
                    landedTable.getChangeLog(), landedTable.statistics().getNewestEvents(), batch.id());
            haveEventsChanged = true;
        }
    }

    private long countLoaded(LandedTable landedTable) {
        return landedTable.statistics().getReadCount() == 0
                ? 0
                : transaction
                        .fetchSingle(landedTable
                                .readSql(getClass(), "count_loaded_rows.sql")
                                .with("batch_id", batch.id())
                                .with(
                                        "extract_ids",
                                        landedTable.listExtractIds().toArray(Integer[]::new))
                                .toSql())
                        .get(0, long.class);
    }

    private long countRejected(LandedTable landedTable) {
        return transaction.fetchCount(
                ERROR_LOG,
                ERROR_LOG.BATCH_ID.eq(batch.id()),
                ERROR_LOG.TABLE_NAME.eq(landedTable.table().name()),
                ERROR_LOG.PLACE.startsWith(landedTable.getNamePrefix()),
                ERROR_LOG.KIND.eq(ErrorKind.rejected));
    }

    /** Writes outside the transaction, so that a refused batch keeps its counts. */
    private void saveResult(TableLoadResult result, LandedTable landedTable, BigDecimal unchangedAmount) {
        boolean hasAmount = landedTable.table().findAmount().isPresent();
        List<String> changedSources = result.loaded() + result.deleted() > 0
                ? List.of(landedTable.source().name())
                : List.of();
        warehouse
                .dslContext()
                .execute(landedTable
                        .readSql(getClass(), "add_table_load.sql")
                        .with("batch_id", batch.id())
                        .with("rows_read", result.read())
                        .with("rows_loaded", result.loaded())
                        .with("rows_unchanged", result.unchanged())
                        .with("rows_rejected", result.rejected())
                        .with("rows_deleted", result.deleted())
                        .with("rows_retained", result.retained())
                        .with(
                                "amount_read",
                                hasAmount ? landedTable.statistics().getTotalAmount() : null)
                        .with("amount_unchanged", hasAmount ? unchangedAmount : null)
                        .with("changed_sources", changedSources.toArray(String[]::new))
                        .toSql());
    }
}
