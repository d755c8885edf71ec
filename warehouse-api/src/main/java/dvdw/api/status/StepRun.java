package dvdw.api.status;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A completed step of a batch, or one attempt at a step of a job.
 *
 * @param item the loop item, or null
 * @param attempt one-based
 * @param batchId the batch that the step belongs to, or that the job step started
 * @param calledJobRunId the job run that the step started
 */
public record StepRun(
        String step,
        @Nullable String item,
        int attempt,
        StepStatus status,
        Instant startedAt,
        StepMetrics metrics,
        @Nullable String error,
        @Nullable Integer batchId,
        @Nullable Integer calledJobRunId) {}
