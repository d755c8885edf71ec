package dvdw.api.status;

import dvdw.api.paging.PageRequest;
import dvdw.api.rejects.OpenRejectCount;
import dvdw.load.plan.LoadPlan;
import dvdw.load.plan.PlanStep;
import dvdw.model.SourceTable;
import dvdw.star.RentalStar;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports on batches and job runs. Each method reads one snapshot, and does not wait for a running load. */
public final class StatusService {
    private static final PageRequest OVERVIEW_RUNS = PageRequest.ofFirst(10);
    private static final PageRequest OVERVIEW_ATTEMPTS = PageRequest.ofFirst(1_000);
    private static final int OVERVIEW_STEP_COUNT = 5;

    private final Warehouse warehouse;

    public StatusService(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    public StatusOverview getOverview() {
        return readSnapshot(repository -> new StatusOverview(
                repository.listBatches(OVERVIEW_RUNS),
                OpenRejectCount.fetchAll(repository.transaction()),
                repository.listWatermarks(),
                sortSlowestFirst(repository.listBatchSteps(null))
                        .limit(OVERVIEW_STEP_COUNT)
                        .toList(),
                repository.listJobRuns(OVERVIEW_RUNS),
                repository.listJobAttempts(null, OVERVIEW_ATTEMPTS).rows()));
    }

    /** Newest first. */
    public List<BatchSummary> listBatches() {
        return readSnapshot(repository -> repository.listBatches(PageRequest.UNPAGED));
    }

    /** Newest first. */
    public List<JobRunSummary> listJobRuns() {
        return readSnapshot(repository -> repository.listJobRuns(PageRequest.UNPAGED));
    }

    public List<Watermark> listWatermarks() {
        return readSnapshot(StatusRepository::listWatermarks);
    }

    /**
     * A batch's steps, slowest first.
     *
     * @param batchId null for the last batch; an unknown id is a usage error
     */
    public List<StepRun> listBatchSteps(@Nullable Long batchId) {
        return readSnapshot(repository -> {
            if (batchId != null && repository.findBatch(batchId).isEmpty()) {
                throw Failure.usage("There is no batch " + batchId + ". `dvdw status batches` lists them.");
            }
            return sortSlowestFirst(repository.listBatchSteps(batchId)).toList();
        });
    }

    /** A job run's step attempts, in order of completion. An unknown {@code jobRunId} is a usage error. */
    public List<StepRun> listJobAttempts(long jobRunId) {
        return readSnapshot(repository -> {
            if (repository.findJobRun(jobRunId).isEmpty()) {
                throw Failure.usage("There is no run " + jobRunId + ". `dvdw status jobs` lists them.");
            }
            return repository.listJobAttempts(jobRunId, PageRequest.UNPAGED).rows();
        });
    }

    public RunHistory getRunHistory(PageRequest page) {
        return readSnapshot(
                repository -> new RunHistory(repository.listRuns(page), repository.findLastBatch(RunStatus.PUBLISHED)));
    }

    public QualityHistory getQualityHistory(int maxBatchCount) {
        return readSnapshot(repository -> {
            List<BatchSummary> batches = repository.listBatches(PageRequest.ofFirst(maxBatchCount));
            long openRejectCount = OpenRejectCount.fetchAll(repository.transaction()).stream()
                    .mapToLong(OpenRejectCount::count)
                    .sum();
            return new QualityHistory(batches, repository.listCheckResults(batches), openRejectCount);
        });
    }

    public Optional<BatchDetails> findBatch(long batchId) {
        return readSnapshot(repository -> repository.findBatch(batchId).map(batch -> {
            List<StepRun> stepRuns = repository.listBatchSteps(batchId);
            LoadPlan plan = switch (batch.kind()) {
                case LOAD -> createLoadPlan(repository.listExtractedTables(batchId), stepRuns);
                case REBUILD -> LoadPlan.forRebuild(RentalStar.MODEL);
            };
            return new BatchDetails(batch, plan, stepRuns, repository.listCheckResults(List.of(batch)));
        }));
    }

    public Optional<JobRunDetails> findJobRun(long jobRunId, PageRequest attemptPage) {
        return readSnapshot(repository -> repository
                .findJobRun(jobRunId)
                .map(run -> new JobRunDetails(
                        run, repository.listJobSteps(jobRunId), repository.listJobAttempts(jobRunId, attemptPage))));
    }

    public boolean isBatchRunning() {
        return readSnapshot(
                repository -> repository.findLastBatch(RunStatus.RUNNING).isPresent());
    }

    /** An extract step that fails early has a step run, but no row in {@code etl.extract}. */
    private static LoadPlan createLoadPlan(Set<String> extractedTables, List<StepRun> stepRuns) {
        Set<String> recordedSteps = stepRuns.stream().map(StepRun::step).collect(Collectors.toSet());
        List<SourceTable> tables = RentalStar.MODEL.sourceTables().stream()
                .filter(table -> extractedTables.contains(table.name())
                        || recordedSteps.contains(new PlanStep.Extract(table).name()))
                .toList();
        return LoadPlan.forLoad(RentalStar.MODEL, tables);
    }

    private static Stream<StepRun> sortSlowestFirst(List<StepRun> stepRuns) {
        return stepRuns.stream()
                .sorted(Comparator.comparing(stepRun -> stepRun.metrics().duration(), Comparator.reverseOrder()));
    }

    private <T> T readSnapshot(Function<StatusRepository, T> query) {
        return warehouse.inReadTransaction(transaction -> query.apply(new StatusRepository(transaction)));
    }
}
