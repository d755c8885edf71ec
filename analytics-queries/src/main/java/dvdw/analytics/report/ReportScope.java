package dvdw.analytics.report;

import static dvdw.schema.dw.Tables.DIM_DATE;

import dvdw.analytics.Analytics;
import dvdw.analytics.DataDateRange;
import dvdw.analytics.Metric;
import dvdw.analytics.MetricFilter;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The period and the store that a report covers.
 *
 * @param today the as-of day of the recommendations: the last rental day in the latest report, else the month's end
 */
record ReportScope(
        ReportRequest request,
        DataDateRange dateRange,
        YearMonth month,
        LocalDate today,
        @Nullable String storeName) {
    private static final int TREND_MONTHS = 25;

    static ReportScope of(DSLContext sql, ReportRequest request) {
        var analytics = new Analytics(sql, request.language());
        DataDateRange dateRange = analytics
                .fetchDateRange()
                .orElseThrow(() -> Failure.failed(
                        "The warehouse has no rentals to report on. Run `dvdw load SOURCE` or `dvdw demo` first."));
        String storeName = request.store() == null ? null : analytics.fetchStoreName(request.store());
        LocalDate today =
                Optional.ofNullable(MetricFilter.asOf(request.asOf()).lastDay()).orElse(dateRange.today());
        YearMonth latestMonth =
                fetchLastCompleteMonth(sql, today, request.store()).orElse(YearMonth.from(today));
        YearMonth month = request.month() == null ? latestMonth : request.month();
        boolean isPast = month.isBefore(latestMonth) && request.asOf() == null;
        var scope = new ReportScope(request, dateRange, month, isPast ? month.atEndOfMonth() : today, storeName);

        boolean isCovered = !month.isBefore(YearMonth.from(dateRange.firstRental()))
                && !month.isAfter(YearMonth.from(dateRange.today()));
        if (!isCovered && !hasTransactions(sql, scope.createMonthsFilter(1))) {
            throw Failure.usage("There are no transactions in " + month + ". The rentals run from "
                            + dateRange.firstRental() + " to " + dateRange.today() + ".")
                    .withRemedy("Give a month within that range", Parameter.MONTH)
                    .withRemedy("Or give an as-of day within it", Parameter.METRIC_AS_OF);
        }
        return scope;
    }

    private static boolean hasTransactions(DSLContext sql, MetricFilter filter) {
        return sql.fetchExists(DSL.table(
                "analytics.trade({0}, {1}, {2})",
                DSL.inline(filter.firstDay(), LocalDate.class),
                DSL.inline(filter.lastDay(), LocalDate.class),
                DSL.inline(filter.store(), Long.class)));
    }

    private static Optional<YearMonth> fetchLastCompleteMonth(DSLContext sql, LocalDate today, @Nullable Long store) {
        LocalDate lastMonthEnd = today.plusDays(1).withDayOfMonth(1).minusDays(1);
        var lastRental = DSL.field(
                "(select max(rental_date_key) from analytics.rentals(null, {0}, {1}))",
                Integer.class, DSL.inline(lastMonthEnd), DSL.inline(store, Long.class));
        return sql.select(DIM_DATE.FULL_DATE)
                .from(DIM_DATE)
                .where(DIM_DATE.DATE_KEY.eq(lastRental))
                .fetchOptional(row -> YearMonth.from(row.value1()));
    }

    /** Metrics that need a larger sample than one month's rentals use a longer period. */
    MetricFilter createFilter(Metric metric) {
        return switch (metric) {
            case TREND -> createTrendFilter();
            case SEGMENTS, TURNOVER_GAPS, CHANGE_EFFECTS, CITIES, TIERS -> createMonthsFilter(12);
            case STAFFING -> createMonthsFilter(3);
            default ->
                metric.timeGrain() == Metric.TimeGrain.DAY
                        ? MetricFilter.asOf(today).withStore(request.store())
                        : createMonthsFilter(1);
        };
    }

    /** The period in a metric's caption: its filter, clamped to the first month with data. */
    MetricFilter createCaptionFilter(Metric metric) {
        MetricFilter filter = createFilter(metric);
        LocalDate firstDay = filter.firstDay();
        YearMonth firstMonth = YearMonth.from(dateRange.firstRental());
        boolean isTooEarly = firstDay != null && firstDay.isBefore(firstMonth.atDay(1)) && !month.isBefore(firstMonth);
        return isTooEarly ? MetricFilter.between(firstMonth.atDay(1), filter.lastDay()) : filter;
    }

    /** A filter for the {@code monthCount} months that end with the report's month. */
    private MetricFilter createMonthsFilter(int monthCount) {
        return MetricFilter.between(month.minusMonths(monthCount - 1L).atDay(1), month.atEndOfMonth())
                .limitTo(request.asOf())
                .withStore(request.store());
    }

    private MetricFilter createTrendFilter() {
        MetricFilter months = createMonthsFilter(TREND_MONTHS);
        boolean extendsPastMonth = today.isAfter(month.atEndOfMonth());
        return extendsPastMonth ? MetricFilter.between(months.firstDay(), today).withStore(request.store()) : months;
    }
}
