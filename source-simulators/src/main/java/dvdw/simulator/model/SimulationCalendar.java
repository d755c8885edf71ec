package dvdw.simulator.model;

import dvdw.warehouse.Failure;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;

/** The fixed calendar. A day is an index from 0, and a timestamp is the seconds since the start of day 0, in UTC. */
public final class SimulationCalendar {
    public static final long MINUTE = 60;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;
    public static final long NEVER = Long.MAX_VALUE;

    private static final LocalDate FIRST_DATE = LocalDate.of(2015, 1, 1);
    private static final LocalDate LAST_DATE = LocalDate.of(2025, 12, 31);
    private static final int DAY_COUNT = toDay(LAST_DATE) + 1;
    private static final long FIRST_EPOCH_SECOND = FIRST_DATE.toEpochDay() * DAY;

    private SimulationCalendar() {}

    public static long toTimestamp(int day, int hour) {
        return day * DAY + hour * HOUR;
    }

    public static int toDay(long timestamp) {
        return (int) Math.floorDiv(timestamp, DAY);
    }

    public static int toDay(LocalDate date) {
        return (int) ChronoUnit.DAYS.between(FIRST_DATE, date);
    }

    public static LocalDate toDate(int day) {
        return FIRST_DATE.plusDays(day);
    }

    public static LocalDateTime toDateTime(long timestamp) {
        return LocalDateTime.ofEpochSecond(FIRST_EPOCH_SECOND + timestamp, 0, ZoneOffset.UTC);
    }

    public static DayOfWeek getDayOfWeek(int day) {
        return toDate(day).getDayOfWeek();
    }

    static boolean isAfterCalendar(int day) {
        return day >= DAY_COUNT;
    }

    /** The calendar ends in the past, because a warehouse treats future timestamps as invalid. */
    public static void requireWithinCalendar(long days) {
        if (days > DAY_COUNT) {
            throw Failure.usage("The simulated calendar runs from " + FIRST_DATE + " to " + LAST_DATE + ", which is "
                    + DAY_COUNT + " days, not " + days + ". Simulate fewer days.");
        }
    }
}
