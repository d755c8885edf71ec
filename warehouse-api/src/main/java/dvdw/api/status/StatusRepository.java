package dvdw.api.status;

import dvdw.api.paging.PageRequest;
import dvdw.api.paging.PagedResult;
import dvdw.warehouse.SqlFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Queries the load metadata in one read transaction. */
record StatusRepository(DSLContext transaction) {
    private static final Field<Long> BATCH_ID = DSL.field("batch_id", Long.class);
    private static final Field<Long> JOB_RUN_ID = DSL.field("job_run_id", Long.class);

    private record RunKey(boolean isJobRun, int id) {}

    List<BatchSummary> listBatches(PageRequest page) {
        return fetchBatches(DSL.trueCondition(), page);
    }

    Optional<BatchSummary> findBatch(long batchId) {
        return findLastBatch(BATCH_ID.eq(batchId));
    }

    Optional<BatchSummary> findLastBatch(RunStatus status) {
        return findLastBatch(
                DSL.condition("run_status.status = {0}", status.name().toLowerCase(Locale.ROOT)));
    }

    List<JobRunSummary> listJobRuns(PageRequest page) {
        return fetchJobRuns(DSL.trueCondition(), page);
    }

    Optional<JobRunSummary> findJobRun(long jobRunId) {
        return fetchJobRuns(JOB_RUN_ID.eq(jobRunId), PageRequest.UNPAGED).stream()
                .findAny();
    }

    /** Batches and job runs in one list, newest first. */
    PagedResult<RunSummary> listRuns(PageRequest page) {
        PagedResult<RunKey> keys = page.fetchPage(
                transaction,
                readSql("run_keys.sql"),
                row -> new RunKey(row.get("is_job_run", boolean.class), row.get("id", int.class)));
        Map<Boolean, List<Integer>> ids = keys.rows().stream()
                .collect(Collectors.partitioningBy(
                        RunKey::isJobRun, Collectors.mapping(RunKey::id, Collectors.toList())));
        List<RunSummary> runs = new ArrayList<>(fetchBatches(BATCH_ID.in(ids.get(false)), PageRequest.UNPAGED));
        runs.addAll(fetchJobRuns(JOB_RUN_ID.in(ids.get(true)), PageRequest.UNPAGED));
        runs.sort(Comparator.comparingInt(
                run -> keys.rows().indexOf(new RunKey(run instanceof JobRunSummary, run.id()))));
        return new PagedResult<>(runs, keys.number(), keys.hasNext());
    }

    /** In order of completion, without the job step that started the batch. A null id selects the last batch. */
    List<StepRun> listBatchSteps(@Nullable Long batchId) {
        Condition isInBatch = batchId == null
                ? DSL.condition("batch_id = (select max(batch_id) from etl.batch)")
                : BATCH_ID.eq(batchId);
        return transaction
                .fetch(buildStepRunQuery(isInBatch.and(JOB_RUN_ID.isNull())).toSql())
                .map(StatusRowMapper::toStepRun);
    }

    /** In order of completion. A null id selects the last job run that no other job started. */
    PagedResult<StepRun> listJobAttempts(@Nullable Long jobRunId, PageRequest page) {
        Condition isInJobRun = jobRunId == null
                ? DSL.condition("job_run_id = (select max(job_run_id) from etl.job_run where called_by is null)")
                : JOB_RUN_ID.eq(jobRunId);
        return page.fetchPage(transaction, buildStepRunQuery(isInJobRun), StatusRowMapper::toStepRun);
    }

    List<JobStepSummary> listJobSteps(long jobRunId) {
        SqlFile query = readSql("job_steps.sql")
                .with("job_run_id", jobRunId)
                .with("step_runs", buildStepRunQuery(JOB_RUN_ID.eq(jobRunId)).toSql());
        return transaction.fetch(query.toSql()).map(StatusRowMapper::toJobStep);
    }

    /** The source tables that the batch has started to read. */
    Set<String> listExtractedTables(long batchId) {
        return transaction
                .fetch("select distinct table_name from etl.extract where batch_id = ?", batchId)
                .intoSet("table_name", String.class);
    }

    List<Watermark> listWatermarks() {
        return transaction.fetch(readSql("watermarks.sql").toSql()).map(StatusRowMapper::toWatermark);
    }

    List<StoredCheckResult> listCheckResults(List<BatchSummary> batches) {
        SqlFile query = readSql("check_results.sql")
                .with(
                        "filter",
                        BATCH_ID.in(batches.stream().map(BatchSummary::id).toList()));
        return transaction.fetch(query.toSql()).map(StatusRowMapper::toCheckResult);
    }

    private Optional<BatchSummary> findLastBatch(Condition filter) {
        return fetchBatches(filter, PageRequest.ofFirst(1)).stream().findAny();
    }

    private List<BatchSummary> fetchBatches(Condition filter, PageRequest page) {
        return page.fetchPage(transaction, readSql("batches.sql").with("filter", filter), StatusRowMapper::toBatch)
                .rows();
    }

    private List<JobRunSummary> fetchJobRuns(Condition filter, PageRequest page) {
        return page.fetchPage(transaction, readSql("job_runs.sql").with("filter", filter), StatusRowMapper::toJobRun)
                .rows();
    }

    private static SqlFile buildStepRunQuery(Condition filter) {
        return readSql("step_runs.sql").with("filter", filter);
    }

    private static SqlFile readSql(String fileName) {
        return SqlFile.of(StatusRepository.class, fileName);
    }
}
