package dvdw.api.status;

import org.jspecify.annotations.Nullable;

/**
 * A step of a job's definition, with the totals of its attempts in one run.
 *
 * @param onSuccess the target of the hop, like {@code onFailure} and {@code onSkip}: a step id, {@code end} or {@code fail}
 * @param totals null if no attempt has ended
 */
public record JobStepSummary(
        String id,
        String kind,
        String onSuccess,
        String onFailure,
        @Nullable String onSkip,
        @Nullable AttemptTotals totals) {
    /**
     * The aggregate of a step's attempts.
     *
     * @param batchId the last batch that the step started
     * @param calledJobRunId the last job run that the step started
     */
    public record AttemptTotals(
            StepStatus status,
            long attemptCount,
            StepMetrics metrics,
            @Nullable Integer batchId,
            @Nullable Integer calledJobRunId) {}
}
