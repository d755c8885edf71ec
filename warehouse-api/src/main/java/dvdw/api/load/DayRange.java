package dvdw.api.load;

import dvdw.source.spi.BackfillInterval;
import dvdw.warehouse.Failure;
import java.time.LocalDate;
import java.time.ZoneId;

/** The days of a backfill. Both ends are included. */
public record DayRange(LocalDate firstDay, LocalDate lastDay) {
    public DayRange {
        if (lastDay.isBefore(firstDay)) {
            throw Failure.usage("The backfill ends on " + lastDay + ", before it starts on " + firstDay
                    + ". Give a last day that is not before the first.");
        }
    }

    BackfillInterval toInterval(ZoneId zone) {
        return BackfillInterval.ofDays(firstDay, lastDay, zone);
    }
}
