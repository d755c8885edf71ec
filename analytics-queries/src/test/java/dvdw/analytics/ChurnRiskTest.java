package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.asOf;
import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.withFirstName;
import static dvdw.load.SourceRowBuilder.category;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Ten customers rent three new films every ten days for 300 days. In the next 120 days five of them change their
 * behaviour. The other five are the control group for the seasonal adjustment.
 */
class ChurnRiskTest {
    private static final LocalDate TODAY = LocalDate.parse("2024-06-30");
    private static final long NEW_FILM = 1;
    private static final long OLD_FILM = 2;

    @AutoClose
    private static final AnalyticsFixture FIXTURE = new AnalyticsFixture();

    @BeforeAll
    static void loadData() {
        FIXTURE.add(
                        film(1, "Premiere").with("release_year", 2023),
                        film(2, "Classic").with("release_year", 1960))
                .add(film(3, "Unseen Drama"), film(4, "Popular Comedy"), film(5, "Drama Across Town"))
                .add(category(1, "Drama"), category(2, "Comedy"))
                .add(filmCategory(1, 1), filmCategory(2, 1), filmCategory(3, 1), filmCategory(4, 2), filmCategory(5, 1))
                .add(copy(1, 1, 1), copy(2, 2, 1), copy(3, 3, 1), copy(4, 4, 1), copy(5, 5, 2))
                .add(
                        withFirstName(customer(1), "Steady"),
                        withFirstName(customer(2), "Seldom"),
                        withFirstName(customer(3), "Less"))
                .add(withFirstName(customer(4), "Older"), withFirstName(customer(5), "Churned"))
                .add(withFirstName(customer(6), "Closed").with("active", 0));
        for (long customer = 1; customer <= 6; customer++) {
            addVisits(customer, 419, 129, 10, 3, NEW_FILM);
        }
        for (long controlCustomer = 11; controlCustomer <= 14; controlCustomer++) {
            addVisits(controlCustomer, 419, 129, 10, 3, NEW_FILM);
            addVisits(controlCustomer, 110, 0, 10, 3, NEW_FILM);
        }
        addVisits(1, 110, 0, 10, 3, NEW_FILM);
        addVisits(2, 110, 50, 30, 3, NEW_FILM);
        addVisits(3, 110, 0, 10, 1, NEW_FILM);
        addVisits(4, 110, 0, 10, 3, OLD_FILM);
        addVisits(6, 110, 50, 30, 3, NEW_FILM);
        FIXTURE.addRentals(2, 9, 3, TODAY)
                .addRentals(8, 9, 4, TODAY)
                .addRentals(9, 9, 5, TODAY)
                .load();
    }

    private static void addVisits(
            long customer, int fromDaysAgo, int toDaysAgo, int intervalDays, int basketSize, long copyId) {
        for (int daysAgo = fromDaysAgo; daysAgo >= toDaysAgo; daysAgo -= intervalDays) {
            FIXTURE.addRentals(basketSize, customer, copyId, TODAY.minusDays(daysAgo));
        }
    }

    @Test
    void eachSignalListsItsCustomerWithReason() {
        // At stake: 24 earlier visits within the year make 72.00, and the recent ones add the rest.
        assertThat(FIXTURE.queryMetric(
                        Metric.CHURN_RISK, asOf("2024-06-30"), "customer", "revenue_at_stake", "reasons"))
                .containsExactlyInAnyOrder(
                        "Seldom | 81.00 | gaps grew from 10 to 50 days",
                        "Less | 84.00 | basket shrank from 3.0 to 1.0 films",
                        "Older | 108.00 | new films fell from 100% to 0% of rentals");
    }

    @Test
    void offerIsUnrentedFilmOfTopCategoryInHomeStore() {
        assertThat(FIXTURE.queryMetric(Metric.CHURN_RISK, asOf("2024-06-30"), "customer", "film_to_offer"))
                .contains("Seldom | Classic", "Older | Unseen Drama");
    }

    @Test
    void monthWithoutRentalsIsTreatedAsMissingDataNotChurn() {
        assertThat(FIXTURE.queryMetric(Metric.CHURN_RISK, asOf("2024-07-29"))).isNotEmpty();
        assertThat(FIXTURE.queryMetric(Metric.CHURN_RISK, asOf("2024-08-05"))).isEmpty();
    }

    @Test
    void laterRowsDoNotChangePastCallList() {
        List<String> originalList = FIXTURE.queryMetric(Metric.CHURN_RISK, asOf("2024-06-30"));

        FIXTURE.addRentals(40, 2, 4, TODAY.plusDays(1))
                .add(withFirstName(customer(3), "Less").with("active", 0).updatedAt("2024-07-01 00:00:00"))
                .load();

        assertThat(FIXTURE.queryMetric(Metric.CHURN_RISK, asOf("2024-06-30")))
                .hasSize(3)
                .isEqualTo(originalList);
        assertThat(FIXTURE.queryMetric(Metric.CHURN_RISK, MetricFilter.ALL, "customer"))
                .containsExactly("Older");
    }
}
