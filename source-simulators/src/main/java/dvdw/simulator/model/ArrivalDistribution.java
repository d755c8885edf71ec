package dvdw.simulator.model;

import java.time.DayOfWeek;
import java.util.stream.IntStream;

/** The distribution of customer arrivals by season, weekday and hour. */
final class ArrivalDistribution {
    private static final int OPENING_HOUR = 10;
    private static final double[] DAY_OF_WEEK_FACTORS = {0.75, 0.8, 0.8, 0.85, 1.3, 1.5, 1.0};
    private static final WeightedSampler<Integer> WEEKDAY_HOURS =
            createHourSampler(2, 3, 5, 4, 3, 4, 7, 12, 16, 15, 10, 5);
    private static final WeightedSampler<Integer> WEEKEND_HOURS =
            createHourSampler(4, 7, 9, 10, 11, 11, 11, 11, 11, 9, 6, 3);

    private ArrivalDistribution() {}

    /** The day's volume relative to an average day. It peaks in winter, and again in the summer holidays. */
    static double sampleVolumeFactor(int day, SeededRandom random) {
        double yearAngle = 2 * Math.PI * (day - 10) / 365.25;
        double seasonalFactor = 1 + 0.09 * StrictMath.cos(yearAngle) + 0.05 * StrictMath.cos(2 * yearAngle);
        return DAY_OF_WEEK_FACTORS[SimulationCalendar.getDayOfWeek(day).getValue() - 1]
                * seasonalFactor
                * random.nextLogNormal(0.04);
    }

    static long sampleArrivalTime(int day, SeededRandom random) {
        DayOfWeek weekday = SimulationCalendar.getDayOfWeek(day);
        boolean isWeekend = weekday == DayOfWeek.SATURDAY || weekday == DayOfWeek.SUNDAY;
        return SimulationCalendar.toTimestamp(day, (isWeekend ? WEEKEND_HOURS : WEEKDAY_HOURS).sample(random))
                + random.nextInt((int) SimulationCalendar.HOUR);
    }

    private static WeightedSampler<Integer> createHourSampler(int... weights) {
        return new WeightedSampler<>(
                IntStream.range(OPENING_HOUR, OPENING_HOUR + weights.length)
                        .boxed()
                        .toList(),
                hour -> weights[hour - OPENING_HOUR]);
    }
}
