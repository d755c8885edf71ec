package dvdw.load;

import dvdw.bulk.DeferredIndexes;
import dvdw.load.plan.LoadPlan;
import dvdw.metadata.Batch;
import dvdw.metadata.BatchRepository;
import dvdw.metadata.LoadLock;
import dvdw.metadata.WatermarkStore;
import dvdw.model.WarehouseModel;
import dvdw.schema.etl.enums.BatchStatus;
import dvdw.source.config.SourceSettings;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jooq.DSLContext;

/** Runs loads and rebuilds, one at a time. Each is a batch that is published atomically or discarded. */
public record Loader(
        Warehouse warehouse, WarehouseModel model, LoadSettings settings, Clock clock, LoadListener listener) {
    public LoadResult load(LoadRequest request) {
        request.accepted().forEach(settings.qualityGate().checks()::getCheck);
        // A change dated in the future would supersede every real change until then.
        if (request.asOf()
                .filter(Batch.getMaxValidTime(clock.instant())::isBefore)
                .isPresent()) {
            throw Failure.usage(
                            "The export time " + request.asOf().orElseThrow() + " is more than a day in the future.")
                    .withRemedy("Give the time at which the source was saved", Parameter.AS_OF);
        }
        return runWithLoadLock(() -> {
            var validator = new SourceIdentityValidator(warehouse);
            if (!request.append()) {
                request.sources().forEach(validator::requireKnownSource);
            }
            new TimeZoneChange(model, settings).requireUnchanged(warehouse);
            return runInBatch("load", recorder -> load(request, recorder));
        });
    }

    /** Derives every dimension and fact again from the change log. */
    public LoadResult rebuild() {
        return rebuild(List.of());
    }

    /** First applies these sources' {@code values} settings to the change log. It does not read the sources. */
    public LoadResult rebuild(List<SourceSettings> sources) {
        return runWithLoadLock(() -> runInBatch(
                "rebuild",
                recorder ->
                        new BatchTransaction(model, settings, recorder).rebuild(LoadPlan.forRebuild(model), sources)));
    }

    private LoadResult load(LoadRequest request, StepRecorder recorder) {
        var watermarks = new WatermarkStore(warehouse.dslContext());
        LoadPlan plan;
        ExtractPhase.Result extracted;
        try (var extractPhase = new ExtractPhase(model, settings, recorder, request)) {
            plan = LoadPlan.forLoad(model, extractPhase.openSources(watermarks));
            extracted = extractPhase.extractTables(plan);
        }
        extracted
                .tables()
                .forEach(
                        new RejectThresholdCheck(warehouse.dslContext(), recorder.batch(), settings.rejectLimit())
                                ::refuseIfTooMany);
        return new BatchTransaction(model, settings, recorder).load(plan, request, extracted, watermarks);
    }

    /** Runs work while no load is running, after discarding the batch of any load that was killed. */
    public <T> T runWithLoadLock(Supplier<T> work) {
        return LoadLock.runWithLock(warehouse, listener::onLockWait, () -> {
            for (int batchId : new BatchRepository(clock).listPending(warehouse.dslContext())) {
                discardBatch(batchId, transaction -> new BatchRepository(clock).markInterrupted(transaction, batchId));
            }
            return work.get();
        });
    }

    private LoadResult runInBatch(String kind, Function<StepRecorder, LoadResult> work) {
        Batch batch = new BatchRepository(clock).beginBatch(warehouse.dslContext(), kind);
        try {
            return work.apply(new StepRecorder(warehouse, batch, clock, listener));
        } catch (RuntimeException cause) {
            Failure failure = cause instanceof Failure expected
                    ? expected
                    : Failure.failed(
                            "The " + kind + " failed: " + Failure.describe(cause)
                                    + "\nReaders still see the previous batch. Remove the cause and run it again.",
                            cause);
            try {
                BatchStatus status = failure.kind() == Failure.Kind.REFUSED ? BatchStatus.refused : BatchStatus.failed;
                discardBatch(
                        batch.id(),
                        transaction -> new BatchRepository(clock)
                                .finishBatch(
                                        transaction,
                                        batch.id(),
                                        status,
                                        failure.formatMessage(listener::formatRemedy)));
            } catch (RuntimeException e) {
                // The batch stays pending, and the next load discards it.
                failure.addSuppressed(e);
            }
            throw failure;
        } finally {
            PostLoadMaintenance.runMaintenance(warehouse);
        }
    }

    private void discardBatch(int batchId, Predicate<DSLContext> finishBatch) {
        warehouse.inWriteTransaction(transaction -> {
            // The server completes a killed load's statement before it detects the closed connection.
            transaction.connection(connection -> warehouse
                    .createLocks(connection)
                    .waitForWriter(
                            "select from etl.batch where batch_id = " + batchId + " for no key update",
                            "the last statement of batch " + batchId));
            if (finishBatch.test(transaction)) {
                model.sourceTables().forEach(table -> new ChangeLogTable(table).discardBatch(transaction, batchId));
                DeferredIndexes.buildAll(transaction);
            }
            return batchId;
        });
    }
}
