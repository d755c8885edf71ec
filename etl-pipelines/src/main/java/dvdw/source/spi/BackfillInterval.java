package dvdw.source.spi;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;

/** The half-open interval of event times to extract again: {@code start} is inclusive, {@code end} exclusive. */
public record BackfillInterval(Instant start, Instant end) {
    public static BackfillInterval ofDays(LocalDate first, LocalDate last, ZoneId zone) {
        return new BackfillInterval(
                first.atStartOfDay(zone).toInstant(),
                last.plusDays(1).atStartOfDay(zone).toInstant());
    }

    /** The last instant of a day that PostgreSQL can store. */
    public static Instant getEndOf(LocalDate day, ZoneId zone) {
        return day.plusDays(1).atStartOfDay(zone).toInstant().minus(1, ChronoUnit.MICROS);
    }

    public boolean contains(Instant time) {
        return !time.isBefore(start) && time.isBefore(end);
    }
}
