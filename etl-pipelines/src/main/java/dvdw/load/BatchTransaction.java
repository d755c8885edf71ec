package dvdw.load;

import static dvdw.schema.dw.Tables.DIM_DATE;

import dvdw.load.plan.LoadPlan;
import dvdw.load.plan.PlanStep;
import dvdw.metadata.BatchRepository;
import dvdw.metadata.WatermarkStore;
import dvdw.model.Bridge;
import dvdw.model.DateDimension;
import dvdw.model.Dimension;
import dvdw.model.Fact;
import dvdw.model.TargetTable;
import dvdw.model.WarehouseModel;
import dvdw.quality.AffectedKeys;
import dvdw.schema.etl.enums.BatchStatus;
import dvdw.source.config.SourceSettings;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.changelog.ValueRemapper;
import dvdw.staging.event.RecentEvents;
import dvdw.staging.export.ChangeRedater;
import dvdw.transform.BatchRange;
import dvdw.transform.Transformer;
import dvdw.warehouse.ClasspathResources;
import java.time.Year;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jooq.DSLContext;
import org.jooq.Field;

/** The single transaction in which a batch is staged, transformed, checked and published. */
final class BatchTransaction {
    private final WarehouseModel model;
    private final LoadSettings settings;
    private final StepRecorder recorder;
    private final BatchRepository batches;
    private final List<String> warnings = new ArrayList<>();
    private final List<AffectedKeys> affectedKeys = new ArrayList<>();

    BatchTransaction(WarehouseModel model, LoadSettings settings, StepRecorder recorder) {
        this.model = model;
        this.settings = settings;
        this.recorder = recorder;
        this.batches = new BatchRepository(recorder.clock());
    }

    LoadResult load(LoadPlan plan, LoadRequest request, ExtractPhase.Result extracted, WatermarkStore watermarks) {
        return runInTransaction(transaction -> {
            var staging =
                    new StagePhase(transaction, model, settings, recorder, request, extracted.tables(), watermarks);
            runSteps(transaction, plan, Optional.of(staging));
            warnings.addAll(0, staging.listWarnings());
            warnings.addAll(0, extracted.warnings());
            return new LoadResult(recorder.batch().id(), staging.listResults(), warnings);
        });
    }

    LoadResult rebuild(LoadPlan plan, List<SourceSettings> sources) {
        return runInTransaction(transaction -> {
            warnings.addAll(new TimeZoneChange(model, settings).apply(transaction));
            model.sourceTables().forEach(table -> new ChangeLogTable(table).rebuildSupersededTable(transaction));
            sources.forEach(new ValueRemapper(transaction)::remap);
            RecentEvents events = RecentEvents.rebuild(transaction, model.sourceTables());
            new ChangeRedater(transaction, model.sourceTables()).redateToAsOf(events.findNewest());
            batches.updateAsOf(transaction, recorder.batch(), null, events.findNewest());
            runSteps(transaction, plan, Optional.empty());
            return new LoadResult(recorder.batch().id(), List.of(), warnings);
        });
    }

    private LoadResult runInTransaction(Function<DSLContext, LoadResult> work) {
        return recorder.warehouse().inWriteTransaction(transaction -> {
            batches.lockBatch(transaction, recorder.batch());
            transaction.execute(ClasspathResources.readText(BatchTransaction.class, "transaction_settings.sql"));
            LoadResult result = work.apply(transaction);
            // The connection returns to a pool.
            transaction.execute("discard temp");
            return result;
        });
    }

    /** @param staging empty for a rebuild, whose plan has no step that needs it */
    private void runSteps(DSLContext transaction, LoadPlan plan, Optional<StagePhase> staging) {
        for (PlanStep step : plan.listSteps()) {
            switch (step) {
                case PlanStep.OpenSources _, PlanStep.Extract _ -> {
                    // ExtractPhase ran these before the transaction began.
                }
                case PlanStep.Stage stage -> staging.orElseThrow().stageTable(stage);
                case PlanStep.Transform transform -> {
                    staging.ifPresent(StagePhase::finishStaging);
                    transformTable(transaction, transform, getBatchRange(staging));
                }
                case PlanStep.Check _ ->
                    warnings.addAll(recorder.runStep(
                            step,
                            () -> settings.qualityGate()
                                    .runChecks(
                                            transaction, recorder, staging.map(StagePhase::getRequest), affectedKeys)));
                case PlanStep.UpdateWatermarks update -> staging.orElseThrow().updateWatermarks(update);
                case PlanStep.Publish _ ->
                    recorder.runStep(
                            step,
                            () -> batches.finishBatch(
                                    transaction, recorder.batch().id(), BatchStatus.published, null));
            }
        }
    }

    /** A redated change can be in any earlier batch, so it needs the whole change log, like a rebuild. */
    private BatchRange getBatchRange(Optional<StagePhase> staging) {
        Year currentYear = Year.from(recorder.batch().startedAt().atZone(settings.zone()));
        return staging.isEmpty() || staging.get().hasRedatedChanges()
                ? BatchRange.forRebuild(currentYear)
                : new BatchRange(recorder.batch().id(), currentYear);
    }

    private void transformTable(DSLContext transaction, PlanStep.Transform step, BatchRange range) {
        var target = step.target();
        Transformer.Result result = recorder.runStep(
                step,
                () -> new Transformer(transaction, model, range).transform(target),
                counts -> new StepRecorder.RowCounts(counts.affectedKeyCount(), counts.writtenRowCount(), null));
        findKeyColumn(target)
                .ifPresent(key -> affectedKeys.add(
                        new AffectedKeys(target.name(), key.getName(), target.affectedKeys(), result.isFullRefresh())));
    }

    /** The column that identifies the table's affected rows. No check reads a bridge. */
    private static Optional<Field<?>> findKeyColumn(TargetTable target) {
        return switch (target) {
            case DateDimension _ -> Optional.of(DIM_DATE.YEAR);
            case Dimension dimension -> Optional.of(dimension.naturalKey());
            case Fact fact -> Optional.of(fact.key());
            case Bridge _ -> Optional.empty();
        };
    }
}
