package dvdw.source.parse;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/**
 * A timestamp as its source represents it, before a time zone is applied.
 *
 * @param second the epoch second: in UTC or, if {@code isLocal}, on the source's wall clock
 * @param utcOffset in seconds, if the source gave one
 * @param precisionSeconds 60 for a value without seconds, 86,400 for one without a time of day, else 0
 */
public record RawTimestamp(
        long second, int nano, boolean isLocal, @Nullable Integer utcOffset, int precisionSeconds) {
    public RawTimestamp(long second, int nano, boolean isLocal) {
        this(second, nano, isLocal, null, 0);
    }

    /** The length of the daylight-saving overlap that contains this local time, or 0. */
    int findOverlapSeconds(ZoneRules zone) {
        ZoneOffsetTransition transition =
                isLocal && !zone.isFixedOffset() ? zone.getTransition(toLocalDateTime()) : null;
        return transition != null && transition.isOverlap()
                ? (int) transition.getDuration().abs().toSeconds()
                : 0;
    }

    /** A local time in a daylight-saving gap or overlap takes the offset before the transition. */
    Instant toInstant(ZoneRules zone) {
        if (!isLocal) {
            return Instant.ofEpochSecond(second, nano);
        }
        ZoneOffset offset = zone.isFixedOffset() ? zone.getOffset(Instant.EPOCH) : zone.getOffset(toLocalDateTime());
        return Instant.ofEpochSecond(second - offset.getTotalSeconds(), nano);
    }

    private LocalDateTime toLocalDateTime() {
        return LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC);
    }

    /** The format of the error log. */
    @Override
    public String toString() {
        return toLocalDateTime().toString().replace('T', ' ') + (isLocal ? "" : "Z");
    }
}
