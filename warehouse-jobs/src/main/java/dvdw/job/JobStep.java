package dvdw.job;

import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import dvdw.job.step.ParameterizedSql;
import dvdw.job.step.Step;
import dvdw.settings.Setting;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * One entry under {@code steps}: its action, its condition, loop, retries and timeout, and its hops.
 *
 * @param definition the entry's YAML node, for error messages and variable validation
 */
record JobStep(
        String id,
        String kind,
        Setting definition,
        Action action,
        Optional<ParameterizedSql> condition,
        Optional<ForEach> loop,
        RetrySettings retries,
        Optional<Duration> timeout,
        Hops hops) {
    sealed interface Action {}

    record Task(Step step) implements Action {}

    record Call(JobFile job, Map<String, Setting> arguments) implements Action {}

    /**
     * Each target is the id of a later step, {@link #END} or {@link #FAIL}.
     *
     * @param handlesFailure false for {@code always}, after which the job continues but still fails
     */
    record Hops(String success, String failure, String skip, boolean handlesFailure) {
        static final String END = "end";
        static final String FAIL = "fail";
    }

    record RetrySettings(int maxRetries, Duration initialDelay) {
        private static final Duration MAX_BACKOFF = Duration.ofMinutes(10);

        /** The delay doubles with each attempt, unless it is zero or starts at the maximum or above. */
        <T> RetryPolicyBuilder<T> createPolicyBuilder() {
            RetryPolicyBuilder<T> policy = RetryPolicy.<T>builder().withMaxRetries(maxRetries);
            if (initialDelay.isZero()) {
                return policy;
            }
            return initialDelay.compareTo(MAX_BACKOFF) < 0
                    ? policy.withBackoff(initialDelay, MAX_BACKOFF)
                    : policy.withDelay(initialDelay);
        }
    }

    boolean canBeSkipped() {
        return condition.isPresent() || loop.isPresent();
    }
}
