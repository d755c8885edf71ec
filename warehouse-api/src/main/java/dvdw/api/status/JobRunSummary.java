package dvdw.api.status;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One run of a job.
 *
 * @param lastStep the step that started last; null before the first
 * @param slowestStep null until a step has ended
 */
public record JobRunSummary(
        int id,
        String job,
        RunStatus status,
        Instant startedAt,
        @Nullable Duration duration,
        @Nullable String lastStep,
        @Nullable String slowestStep,
        @Nullable String message,
        @Nullable Integer parentJobRunId)
        implements RunSummary {}
