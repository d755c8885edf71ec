package dvdw.analytics;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.LocalDate;
import java.time.YearMonth;
import org.jspecify.annotations.Nullable;

/**
 * A metric's arguments; null means "no limit". Days are inclusive. A {@link Metric.Time#DAY} metric uses
 * {@code lastDay} as its as-of day.
 *
 * @param level the level of the category hierarchy, 1 to 3; null for the metric's default
 */
public record MetricFilter(
        @Nullable LocalDate firstDay,
        @Nullable LocalDate lastDay,
        @Nullable Long store,
        @Nullable Integer level) {
    public static final MetricFilter ALL = new MetricFilter(null, null, null, null);

    private static final int MIN_YEAR = 1000;
    private static final int MAX_YEAR = 9000;

    public MetricFilter {
        requireSupportedYear(firstDay);
        requireSupportedYear(lastDay);
        if (firstDay != null && lastDay != null && lastDay.isBefore(firstDay)) {
            throw Failure.usage("The period would end on " + lastDay + ", before it begins on " + firstDay
                    + ". Give a first day that is not after the last.");
        }
        if (level != null && (level < 1 || level > 3)) {
            throw Failure.usage("There is no category level " + level + ".")
                    .withRemedy("Give level 1, 2 or 3, where 1 is the top of the hierarchy", Parameter.CATEGORY_LEVEL);
        }
    }

    public static MetricFilter of(YearMonth month) {
        return between(month.atDay(1), month.atEndOfMonth());
    }

    public static MetricFilter between(@Nullable LocalDate firstDay, @Nullable LocalDate lastDay) {
        return new MetricFilter(firstDay, lastDay, null, null);
    }

    public static MetricFilter asOf(@Nullable LocalDate today) {
        return between(null, today);
    }

    public MetricFilter withStore(@Nullable Long storeId) {
        return new MetricFilter(firstDay, lastDay, storeId, level);
    }

    public MetricFilter withLevel(@Nullable Integer categoryLevel) {
        return new MetricFilter(firstDay, lastDay, store, categoryLevel);
    }

    /** This filter with {@code lastDay} no later than {@code asOf}. */
    public MetricFilter limitTo(@Nullable LocalDate asOf) {
        if (asOf != null && firstDay != null && asOf.isBefore(firstDay)) {
            throw Failure.usage("The as-of day " + asOf + " is before the period, which begins on " + firstDay + ".")
                    .withRemedy("Give a later day, or omit it", Parameter.METRIC_AS_OF);
        }
        boolean isEarlier = asOf != null && (lastDay == null || asOf.isBefore(lastDay));
        return isEarlier ? new MetricFilter(firstDay, asOf, store, level) : this;
    }

    private static void requireSupportedYear(@Nullable LocalDate day) {
        if (day != null && (day.getYear() < MIN_YEAR || day.getYear() > MAX_YEAR)) {
            throw Failure.usage(
                    day + " is out of range. Give a day between the years " + MIN_YEAR + " and " + MAX_YEAR + ".");
        }
    }
}
