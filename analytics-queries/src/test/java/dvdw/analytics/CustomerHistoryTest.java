package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.withFirstName;
import static dvdw.load.SourceRowBuilder.address;
import static dvdw.load.SourceRowBuilder.city;
import static dvdw.load.SourceRowBuilder.customer;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Ann moves from Leeds to York on 1 March 2024. Bob stays in Leeds, and turns gold on 10 June. */
class CustomerHistoryTest {
    @AutoClose
    private static final AnalyticsFixture FIXTURE = new AnalyticsFixture();

    @BeforeAll
    static void loadData() {
        SourceRowBuilder bob = withFirstName(customer(2), "Bob");
        FIXTURE.add(city(1, "Leeds"), city(2, "York"), copy(1, 1, 1), address(2).withCity(1))
                .add(withFirstName(customer(1), "Ann").with("membership_tier", "basic"))
                .add(
                        address(1).withCity(1).updatedAt("2023-01-01"),
                        address(1).withCity(2).updatedAt("2024-03-01 09:00:00"))
                .add(bob.with("membership_tier", "basic").updatedAt("2023-01-01"))
                .add(bob.with("membership_tier", "gold").updatedAt("2024-06-10"))
                .addRentals(1, 1, 1, "2023-10-01")
                .addRentals(4, 1, 1, "2024-02-01")
                .addRentals(1, 1, 1, "2024-03-01")
                .addRentals(1, 1, 1, "2024-04-01")
                .addRentals(5, 2, 1, "2024-05-20")
                .addRentals(2, 2, 1, "2024-05-21")
                .addRentals(3, 2, 1, "2024-06-30")
                .load();
    }

    @Test
    void windowsBeforeAndAfterChangeHaveEqualLength() {
        assertThat(FIXTURE.queryMetric(Metric.CUSTOMER_CHANGES, MetricFilter.ALL))
                .containsExactly(
                        "2 | Bob | tier | 2024-06-10 | basic | gold | 20 | 2 | 3",
                        "1 | Ann | move | 2024-03-01 | Leeds | York | 90 | 4 | 1");
        assertThat(FIXTURE.queryMetric(Metric.CHANGE_EFFECTS, MetricFilter.ALL))
                .containsExactly("move | null | null | 1 | 4 | 1 | -75.0", "tier | basic | gold | 1 | 2 | 3 | 50.0");
    }

    @Test
    void asIsRevenueIsAttributedToCurrentCity() {
        assertThat(FIXTURE.queryMetric(Metric.CITIES, MetricFilter.ALL, "city", "revenue_as_was", "revenue_as_is"))
                .containsExactly("Leeds | 15.00 | 10.00", "York | 2.00 | 7.00");
    }

    @Test
    void asIsRevenueIsAttributedToCurrentTier() {
        assertThat(FIXTURE.queryMetric(Metric.TIERS, MetricFilter.ALL))
                .containsExactly("basic | 14.00 | 7.00 | -7.00", "gold | 3.00 | 10.00 | 7.00");
    }
}
