package dvdw.metadata;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The maximum valid update timestamp and event time of a set of rows. Either is null if no row has one. */
public record HighWatermark(
        @Nullable Instant updatedAt, @Nullable Instant eventTime) {
    public HighWatermark merge(HighWatermark other) {
        return new HighWatermark(max(updatedAt, other.updatedAt), max(eventTime, other.eventTime));
    }

    public static @Nullable Instant max(@Nullable Instant first, @Nullable Instant other) {
        return first == null || (other != null && other.isAfter(first)) ? other : first;
    }
}
