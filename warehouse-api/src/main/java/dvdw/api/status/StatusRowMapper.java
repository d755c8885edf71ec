package dvdw.api.status;

import dvdw.quality.CheckResult;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/** Maps the rows of this package's SQL files to records. */
final class StatusRowMapper {
    private StatusRowMapper() {}

    static BatchSummary toBatch(Record row) {
        return new BatchSummary(
                row.get("batch_id", int.class),
                getEnum(row, "kind", BatchSummary.Kind.class),
                getEnum(row, "status", RunStatus.class),
                row.get("started_at", Instant.class),
                getRunDuration(row),
                new BatchSummary.RowCounts(
                        row.get("rows_read", Long.class),
                        row.get("rows_loaded", Long.class),
                        row.get("rows_unchanged", Long.class),
                        row.get("rows_rejected", Long.class),
                        row.get("rows_deleted", Long.class)),
                row.get("message", String.class),
                row.get("parent_job_run_id", Integer.class));
    }

    static JobRunSummary toJobRun(Record row) {
        return new JobRunSummary(
                row.get("job_run_id", int.class),
                row.get("job", String.class),
                getEnum(row, "status", RunStatus.class),
                row.get("started_at", Instant.class),
                getRunDuration(row),
                row.get("current_step", String.class),
                row.get("slowest_step", String.class),
                row.get("error", String.class),
                row.get("called_by", Integer.class));
    }

    static StepRun toStepRun(Record row) {
        return new StepRun(
                row.get("step", String.class),
                row.get("item", String.class),
                row.get("attempt", int.class),
                getEnum(row, "status", StepStatus.class),
                row.get("started_at", Instant.class),
                toStepMetrics(row),
                row.get("error", String.class),
                row.get("batch_id", Integer.class),
                row.get("called_run_id", Integer.class));
    }

    static JobStepSummary toJobStep(Record row) {
        return new JobStepSummary(
                row.get("step", String.class),
                row.get("kind", String.class),
                row.get("on_success", String.class),
                row.get("on_failure", String.class),
                row.get("on_skip", String.class),
                row.get("attempt_count") == null
                        ? null
                        : new JobStepSummary.AttemptTotals(
                                getEnum(row, "status", StepStatus.class),
                                row.get("attempt_count", long.class),
                                toStepMetrics(row),
                                row.get("batch_id", Integer.class),
                                row.get("called_run_id", Integer.class)));
    }

    static Watermark toWatermark(Record row) {
        return new Watermark(
                row.get("source_name", String.class),
                row.get("table_name", String.class),
                row.get("newest_stamp", Instant.class),
                row.get("newest_event", Instant.class),
                row.get("batch_id", int.class));
    }

    static StoredCheckResult toCheckResult(Record row) {
        return new StoredCheckResult(
                row.get("batch_id", int.class),
                row.get("check_name", String.class),
                row.get("dimension", String.class),
                getEnum(row, "outcome", CheckResult.Outcome.class),
                row.get("offending_rows", long.class),
                row.get("message", String.class),
                row.get("advice", String.class),
                List.of(row.get("sample", String[].class)));
    }

    private static StepMetrics toStepMetrics(Record row) {
        return new StepMetrics(
                Duration.ofMillis(row.get("milliseconds", long.class)),
                row.get("rows_in", Long.class),
                row.get("rows_out", Long.class),
                row.get("rows_rejected", Long.class));
    }

    /** An interrupted run has no {@code finished_at}, and so no duration. */
    private static @Nullable Duration getRunDuration(Record row) {
        boolean isRunning = getEnum(row, "status", RunStatus.class) == RunStatus.RUNNING;
        Instant end = row.get(isRunning ? "queried_at" : "finished_at", Instant.class);
        return end == null ? null : Duration.between(row.get("started_at", Instant.class), end);
    }

    private static <E extends Enum<E>> E getEnum(Record row, String column, Class<E> type) {
        return Enum.valueOf(type, row.get(column, String.class).toUpperCase(Locale.ROOT));
    }
}
