package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.asOf;
import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.month;
import static dvdw.load.SourceRowBuilder.category;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class TrendTest {
    @AutoClose
    private final AnalyticsFixture fixture = new AnalyticsFixture()
            .add(film(1, "Shane"), film(2, "Heat"), film(3, "Up"), copy(1, 1, 1), copy(2, 2, 1), copy(3, 3, 1))
            .add(category(1, "Western"), category(2, "Crime"), category(3, "Family"))
            .add(filmCategory(1, 1), filmCategory(2, 2), filmCategory(3, 3));

    @Test
    void emptyMonthIsZeroAndPartialMonthIsComparedOnSameDays() {
        fixture.addRentals(2, 1, 1, "2023-03-01")
                .addRentals(6, 1, 1, "2023-03-25")
                .addRentals(4, 1, 1, "2023-04-15")
                .addRentals(4, 1, 1, "2024-02-05")
                .addRentals(9, 1, 1, "2024-02-20")
                .addRentals(5, 1, 1, "2024-03-10")
                .load();
        String[] columns = {"month", "is_part_month", "rentals", "rentals_mom_percent", "revenue_yoy_percent"};
        // The data ends on 10 March: 5 rentals against 4 by 10 February, and 2 by 10 March the year before.
        String march = "2024-03-01 | true | 5 | 25.0 | 150.0";

        assertThat(fixture.queryMetric(Metric.TREND, MetricFilter.ALL, columns))
                .hasSize(13)
                .startsWith(
                        "2023-03-01 | false | 8 | null | null",
                        "2023-04-01 | false | 4 | -50.0 | null",
                        "2023-05-01 | false | 0 | -100.0 | null",
                        "2023-06-01 | false | 0 | null | null")
                .endsWith(march);
        assertThat(fixture.queryMetric(Metric.TREND, month("2024-03"), columns)).containsExactly(march);
    }

    @Test
    void monthAfterPartialMonthIsComparedOnCommonDays() {
        fixture.addRentals(2, 1, 1, "2024-05-24")
                .addRentals(50, 1, 1, "2024-06-10")
                .addRentals(3, 1, 1, "2024-06-30")
                .load();

        assertThat(fixture.queryMetric(
                        Metric.TREND, MetricFilter.ALL, "is_part_month", "rentals", "rentals_mom_percent"))
                .containsExactly("true | 2 | null", "false | 53 | 50.0");
    }

    @Test
    void changeIsNullIfCommonDaysHaveNoRentals() {
        fixture.addRentals(2, 1, 1, "2024-05-24")
                .addRentals(4, 1, 1, "2024-06-10")
                .addRentals(1, 1, 1, "2024-07-10")
                .load();

        assertThat(fixture.queryMetric(
                        Metric.TREND, month("2024-06"), "rentals", "rentals_mom_percent", "revenue_mom_percent"))
                .containsExactly("4 | null | null");
    }

    @Test
    void declineRequiresConsistentlyFallingProportion() {
        int[] westerns = {40, 34, 36, 22, 16, 10};
        int[] crime = {30, 30, 30, 30, 30, 10};
        for (int i = 0; i < 6; i++) {
            LocalDate monthStart = LocalDate.of(2024, 1 + i, 1);
            fixture.addRentals(westerns[i], 1, 1, monthStart)
                    .addRentals(crime[i], 1, 2, monthStart)
                    .addRentals(
                            100 - westerns[i] - crime[i],
                            1,
                            3,
                            monthStart.plusMonths(1).minusDays(1));
        }
        fixture.load();

        assertThat(fixture.queryMetric(
                        Metric.CATEGORY_TREND,
                        MetricFilter.ALL,
                        "category",
                        "is_declining",
                        "first_share_percent",
                        "last_share_percent"))
                .containsExactly(
                        "Western | true | 40.0 | 10.0", "Crime | false | 30.0 | 10.0", "Family | false | 30.0 | 80.0");
        assertThat(fixture.queryMetric(Metric.CATEGORY_TREND, asOf("2024-06-29")))
                .as("five complete months are too few")
                .isEmpty();
    }

    @Test
    void customersAreSegmentedByOverrepresentedCategory() {
        fixture.addRentals(9, 1, 1, "2024-01-01")
                .addRentals(1, 1, 2, "2024-01-01")
                .addRentals(4, 2, 1, "2024-01-01")
                .addRentals(36, 2, 2, "2024-01-01")
                .addRentals(2, 3, 1, "2024-01-01")
                .load();

        assertThat(fixture.queryMetric(Metric.SEGMENTS, MetricFilter.ALL))
                .containsExactly(
                        "Western | 1 | Western | 9 | 90.0",
                        "Western | 1 | Crime | 1 | 10.0",
                        "Mixed | 1 | Crime | 36 | 90.0",
                        "Mixed | 1 | Western | 4 | 10.0",
                        "Occasional | 1 | Western | 2 | 100.0");
    }

    @Test
    void segmentRequiresSignificantCustomerCount() {
        for (int customer = 1; customer <= 20; customer++) {
            fixture.addRentals(1, customer, 1, "2024-01-01").addRentals(4, customer, 2, "2024-01-01");
        }
        fixture.addRentals(9, 21, 1, "2024-01-01").load();
        assertThat(fixture.queryMetric(Metric.SEGMENTS, MetricFilter.ALL, "segment", "customers"))
                .containsOnly("Mixed | 21");

        fixture.addRentals(9, 22, 1, "2024-01-01").load();

        assertThat(fixture.queryMetric(Metric.SEGMENTS, MetricFilter.ALL, "segment", "customers"))
                .containsOnly("Western | 2", "Mixed | 20");
    }
}
