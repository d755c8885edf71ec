package dvdw.api.status;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a batch and a job run have in common. */
public sealed interface RunSummary permits BatchSummary, JobRunSummary {
    int id();

    RunStatus status();

    Instant startedAt();

    /** The elapsed time so far while it is running; null if it was interrupted. */
    @Nullable
    Duration duration();

    /** Why it failed or was refused. */
    @Nullable
    String message();

    /** The job run whose step started it. */
    @Nullable
    Integer parentJobRunId();

    default boolean isRunning() {
        return status() == RunStatus.RUNNING;
    }
}
