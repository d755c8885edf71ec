package dvdw.api.load;

import dvdw.source.spi.BackfillInterval;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** When a source was exported, as the user gives it. The business's time zone turns it into an instant. */
public sealed interface AsOf {
    Instant toInstant(ZoneId zone);

    /** A day means its end. */
    record EndOfDay(LocalDate day) implements AsOf {
        @Override
        public Instant toInstant(ZoneId zone) {
            return BackfillInterval.getEndOf(day, zone);
        }
    }

    record WithoutOffset(LocalDateTime timestamp) implements AsOf {
        @Override
        public Instant toInstant(ZoneId zone) {
            return timestamp.atZone(zone).toInstant();
        }
    }

    record WithOffset(Instant instant) implements AsOf {
        @Override
        public Instant toInstant(ZoneId zone) {
            return instant;
        }
    }

    /** Parses an ISO date or timestamp, in which a space may replace the T. Throws a {@code DateTimeException}. */
    static AsOf parse(String text) {
        if (!text.contains(":")) {
            return new EndOfDay(LocalDate.parse(text));
        }
        TemporalAccessor parsed =
                DateTimeFormatter.ISO_DATE_TIME.parseBest(text.replace(' ', 'T'), Instant::from, LocalDateTime::from);
        return parsed instanceof Instant instant ? new WithOffset(instant) : new WithoutOffset((LocalDateTime) parsed);
    }
}
