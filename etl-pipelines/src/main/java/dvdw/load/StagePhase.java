package dvdw.load;

import dvdw.load.plan.PlanStep;
import dvdw.metadata.BatchRepository;
import dvdw.metadata.WatermarkStore;
import dvdw.model.WarehouseModel;
import dvdw.staging.Stager;
import dvdw.staging.TableLoadResult;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.deletion.DeletionPolicy;
import dvdw.staging.event.RecentEvents;
import dvdw.staging.export.ChangeRedater;
import dvdw.staging.landing.LandedTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Moves a batch's landed rows into the change log, and afterwards its watermarks. */
final class StagePhase {
    private final DSLContext transaction;
    private final LoadSettings settings;
    private final StepRecorder recorder;
    private final LoadRequest request;
    private final List<LandedTable> landedTables;
    private final WatermarkStore watermarks;
    private final ChangeRedater redater;
    private final Stager stager;
    private final CopiedSourceCheck copyCheck;
    private final List<TableLoadResult> results = new ArrayList<>();
    private @Nullable RecentEvents events;
    private boolean isFinished;

    StagePhase(
            DSLContext transaction,
            WarehouseModel model,
            LoadSettings settings,
            StepRecorder recorder,
            LoadRequest request,
            List<LandedTable> landedTables,
            WatermarkStore watermarks) {
        this.transaction = transaction;
        this.settings = settings;
        this.recorder = recorder;
        this.request = request;
        this.landedTables = landedTables;
        this.watermarks = watermarks;
        this.copyCheck = new CopiedSourceCheck(transaction, recorder.batch());
        this.redater = new ChangeRedater(transaction, model.sourceTables());
        this.stager = new Stager(
                recorder.warehouse(),
                transaction,
                recorder.batch(),
                model.sourceTables(),
                landedTables,
                watermarks,
                new DeletionPolicy(request.deletions(), settings.deleteLimit(), settings.purgeAfter()),
                redater,
                settings.zone());
    }

    LoadRequest getRequest() {
        return request;
    }

    void stageTable(PlanStep.Stage step) {
        if (!step.table().hasEvents()) {
            resolveAsOf();
        }
        results.add(recorder.runStep(
                step,
                () -> landedTables.stream()
                        .filter(landed -> landed.table().equals(step.table()))
                        .map(this::stageSource)
                        .reduce(TableLoadResult::plus)
                        .orElseThrow(),
                counts -> new StepRecorder.RowCounts(counts.read() - counts.rejected(), counts.loaded(), null)));
    }

    private TableLoadResult stageSource(LandedTable landed) {
        TableLoadResult result = stager.stage(landed);
        new RejectThresholdCheck(transaction, recorder.batch(), settings.rejectLimit())
                .refuseIfTooManyConflicts(landed, result);
        if (!request.append()) {
            copyCheck.refuseIfCopy(landed);
        }
        return result;
    }

    /** Stores the batch's as-of, once. Call after all tables are staged. */
    void finishStaging() {
        if (!isFinished) {
            Instant newestEvent = resolveAsOf().findNewest();
            new BatchRepository(recorder.clock())
                    .updateAsOf(transaction, recorder.batch(), request.asOf().orElse(newestEvent), newestEvent);
            isFinished = true;
        }
    }

    /** Whether a corrected date moved changes of earlier batches. */
    boolean hasRedatedChanges() {
        return redater.hasRedatedChanges();
    }

    /** Computes the as-of, once. The plan stages all tables with events before the first call. */
    private RecentEvents resolveAsOf() {
        if (events == null) {
            events = stager.updateAsOf();
        }
        return events;
    }

    /** The checks read the landing tables, so they are dropped only now. A backfill moves no watermark. */
    void updateWatermarks(PlanStep.UpdateWatermarks step) {
        landedTables.forEach(landed -> new ChangeLogTable(landed.table()).dropLandingTable(transaction));
        List<WatermarkStore.TableRead> reads = landedTables.stream()
                .filter(landed -> !landed.isBackfillInterval())
                .map(landed -> new WatermarkStore.TableRead(
                        landed.source().name(),
                        landed.table(),
                        landed.statistics().getHighWatermark(),
                        resolveAsOf().findNewest(landed.table()),
                        landed.getCoverage()))
                .toList();
        recorder.runStep(
                step,
                () -> {
                    watermarks.updateWatermarks(transaction, recorder.batch(), reads);
                    return (long) reads.size();
                },
                updatedCount -> new StepRecorder.RowCounts(null, updatedCount, null));
    }

    /** Sorted by table name. */
    List<TableLoadResult> listResults() {
        return results.stream()
                .sorted(Comparator.comparing(TableLoadResult::table))
                .toList();
    }

    List<String> listWarnings() {
        List<String> warnings = new ArrayList<>();
        if (landedTables.stream().allMatch(landed -> landed.exports().isEmpty())) {
            warnings.add("Each file is identical to the last one loaded from its path, and was not read again.");
        }
        listResults().forEach(result -> warnings.addAll(result.warnings()));
        if (redater.hasRedatedChanges()) {
            warnings.add("Changes that a mistyped date had put ahead were moved back, and their facts were updated.");
        }
        return warnings;
    }
}
