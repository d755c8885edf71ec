package dvdw.metadata;

import java.time.Duration;
import java.time.Instant;

/** A load or rebuild that has started. */
public record Batch(int id, Instant startedAt) {
    /** A later time is invalid as an update timestamp, an as-of or a watermark. In SQL: {@code etl.trusted}. */
    public Instant getMaxValidTime() {
        return getMaxValidTime(startedAt);
    }

    public static Instant getMaxValidTime(Instant now) {
        return now.plus(Duration.ofDays(1));
    }
}
