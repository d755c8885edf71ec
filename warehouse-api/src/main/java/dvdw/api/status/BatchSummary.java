package dvdw.api.status;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One load or rebuild. */
public record BatchSummary(
        int id,
        Kind kind,
        RunStatus status,
        Instant startedAt,
        @Nullable Duration duration,
        RowCounts rowCounts,
        @Nullable String message,
        @Nullable Integer parentJobRunId)
        implements RunSummary {
    public enum Kind {
        LOAD,
        REBUILD
    }

    /** Totals over the source tables. All are null for a rebuild; an unpublished batch has only read and rejected. */
    public record RowCounts(
            @Nullable Long read,
            @Nullable Long loaded,
            @Nullable Long unchanged,
            @Nullable Long rejected,
            @Nullable Long deleted) {}
}
