package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.asOf;
import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.load.SourceRowBuilder.customer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Today is 30 April 2024, and each customer is a boundary case of a threshold. */
class LifecycleTest {
    private static final LocalDate TODAY = LocalDate.parse("2024-04-30");

    @AutoClose
    private static final AnalyticsFixture FIXTURE = new AnalyticsFixture();

    @BeforeAll
    static void loadData() {
        FIXTURE.add(copy(1, 1, 1), customer(1), customer(2), customer(3), customer(4), customer(5))
                .add(customer(6).withStore(2), customer(7))
                .addRentals(1, 1, 1, TODAY.minusDays(30))
                .addRentals(1, 1, 1, TODAY)
                .addRentals(1, 2, 1, TODAY.minusDays(31))
                .addRentals(1, 2, 1, TODAY.minusDays(30))
                .addRentals(1, 3, 1, TODAY.minusDays(31))
                .addRentals(1, 4, 1, TODAY.minusDays(90))
                .addRentals(1, 5, 1, TODAY.minusDays(91))
                .addRentals(1, 6, 1, "2024-01-05")
                .addRentals(1, 6, 1, "2024-04-10")
                // A POS terminal with a wrong clock: the date is years after the load.
                .addRentals(1, 7, 1, "2031-01-01")
                .load();
    }

    @Test
    void stagesChangeAtThresholdsAndFutureRentalIsIgnored() {
        assertThat(FIXTURE.queryMetric(Metric.LIFECYCLE, MetricFilter.ALL))
                .containsExactly(
                        "1 | new | 2024-03-31 | 2024-04-30 | 2 | 2.00",
                        "2 | active | 2024-03-30 | 2024-03-31 | 2 | 2.00",
                        "3 | dormant | 2024-03-30 | 2024-03-30 | 1 | 1.00",
                        "4 | dormant | 2024-01-31 | 2024-01-31 | 1 | 1.00",
                        "5 | churned | 2024-01-30 | 2024-01-30 | 1 | 1.00",
                        "6 | active | 2024-01-05 | 2024-04-10 | 2 | 2.00",
                        "7 | never | null | null | 0 | 0.00");
    }

    @Test
    void asOfDayExcludesLaterRentals() {
        assertThat(FIXTURE.queryMetric(Metric.LIFECYCLE, asOf("2024-04-09")))
                .contains("6 | churned | 2024-01-05 | 2024-01-05 | 1 | 1.00");
    }

    @Test
    void storeFilterSelectsByHomeStoreAndCountsAllRentals() {
        assertThat(FIXTURE.queryMetric(Metric.LIFECYCLE, MetricFilter.ALL.withStore(2L), "customer_id", "rentals"))
                .containsExactly("6 | 2");
    }

    @Test
    void stagesCountCustomersAndRevenue() {
        assertThat(FIXTURE.queryMetric(Metric.STAGES, MetricFilter.ALL))
                .containsExactly(
                        "new | 1 | 14.3 | 2.00",
                        "active | 2 | 28.6 | 4.00",
                        "dormant | 2 | 28.6 | 2.00",
                        "churned | 1 | 14.3 | 1.00",
                        "never | 1 | 14.3 | 0.00");
    }

    @Test
    void flowCountsStageTransitionsBetweenMonthEnds() {
        assertThat(FIXTURE.queryMetric(Metric.LIFECYCLE_FLOW, MetricFilter.ALL))
                .containsExactly(
                        "2024-01-01 | never | new | 3",
                        "2024-02-01 | new | dormant | 1",
                        "2024-02-01 | new | new | 2",
                        "2024-03-01 | dormant | dormant | 1",
                        "2024-03-01 | never | new | 3",
                        "2024-03-01 | new | dormant | 2",
                        "2024-04-01 | dormant | active | 1",
                        "2024-04-01 | dormant | churned | 1",
                        "2024-04-01 | dormant | dormant | 1",
                        "2024-04-01 | new | active | 1",
                        "2024-04-01 | new | dormant | 1",
                        "2024-04-01 | new | new | 1");
    }

    @Test
    void cohortsIncludeMonthsWithZeroRetention() {
        assertThat(FIXTURE.queryMetric(Metric.COHORTS, asOf("2024-04-15")))
                .containsExactly(
                        "2024-01-01 | 0 | 3 | 3 | 100.0 | false",
                        "2024-01-01 | 1 | 3 | 0 | 0.0 | false",
                        "2024-01-01 | 2 | 3 | 0 | 0.0 | false",
                        "2024-01-01 | 3 | 3 | 1 | 33.3 | true",
                        "2024-03-01 | 0 | 3 | 3 | 100.0 | false",
                        "2024-03-01 | 1 | 3 | 0 | 0.0 | true");
    }

    @Test
    void settingOverrideAppliesToSqlClientsUntilRemoved() {
        String stageQuery = "select stage from analytics.lifecycle() where customer_id = 5";

        FIXTURE.applySettings("analytics: {dormant_days: 120}");
        Object stageWithOverride = FIXTURE.warehouse().dslContext().fetchValue(stageQuery);
        FIXTURE.applySettings("timezone: UTC");

        assertThat(stageWithOverride).isEqualTo("dormant");
        assertThat(FIXTURE.warehouse().dslContext().fetchValue(stageQuery)).isEqualTo("churned");
    }

    @Test
    void invalidSettingIsRejectedByName() {
        assertThatThrownBy(() -> FIXTURE.applySettings("analytics: {dormant: 5}"))
                .hasMessageContaining("is not a setting");
        assertThatThrownBy(() -> FIXTURE.applySettings("analytics: {new_days: 1.5}"))
                .hasMessageContaining("analytics.new_days must be an integer from 0 to 3650");
        assertThatThrownBy(() -> FIXTURE.applySettings("analytics: {active_days: 100}"))
                .hasMessageContaining("more active_days than dormant_days");
    }
}
