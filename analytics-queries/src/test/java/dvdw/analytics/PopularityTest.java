package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.month;
import static dvdw.analytics.AnalyticsFixture.withFirstName;
import static dvdw.load.SourceRowBuilder.category;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmActor;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static dvdw.load.SourceRowBuilder.staff;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.load.SourceRowBuilder;
import dvdw.warehouse.Failure;
import java.time.LocalDate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Alien is in three categories, Brazil in one and Casablanca in none. Copy 99 is an inferred member. */
class PopularityTest {
    @AutoClose
    private static final AnalyticsFixture FIXTURE = new AnalyticsFixture();

    @BeforeAll
    static void loadData() {
        FIXTURE.add(
                        film(1, "Alien").with("rating", "R"),
                        film(2, "Brazil").with("rating", "R"),
                        film(3, "Casablanca"),
                        category(9, "Thrills"),
                        category(1, "Horror").with("parent_category_id", 9),
                        category(2, "Space").with("parent_category_id", 9),
                        category(3, "Drama"),
                        filmCategory(1, 1),
                        filmCategory(1, 2),
                        filmCategory(1, 3),
                        filmCategory(2, 3),
                        withFirstName(SourceRowBuilder.of(SourceTables.ACTOR, 1), "Ian"),
                        withFirstName(SourceRowBuilder.of(SourceTables.ACTOR, 2), "Kim"),
                        filmActor(1, 1),
                        filmActor(2, 1),
                        filmActor(2, 2),
                        staff(1),
                        copy(1, 1, 1),
                        copy(2, 2, 2),
                        copy(3, 3, 1))
                .addRentals(1, 1, "2024-03-01", 2, "1.00")
                .addRentals(1, 2, "2024-03-02", 3, "3.00")
                .addRentals(2, 2, "2024-03-10", 6, "3.00")
                .addRentals(2, 2, "2024-03-20", -1, "3.00")
                .addRentals(2, 99, "2024-03-21", 1, "0.50");
        SourceRowBuilder monthEndRental = FIXTURE.createRental(1, 3, "2024-03-31 23:59:59");
        FIXTURE.add(
                        monthEndRental,
                        FIXTURE.createPayment(monthEndRental, "2024-04-01 00:00:00", "5.00"),
                        FIXTURE.createPayment(monthEndRental, "2024-04-01", "20.00")
                                .with("payment_type", "deposit"),
                        FIXTURE.createPayment(monthEndRental, "2024-04-02", "1.00")
                                .with("payment_type", "refund"))
                .load();
    }

    @Test
    void filmsAreRankedByRentalsAndAverageExcludesNegativeDuration() {
        assertThat(FIXTURE.queryMetric(Metric.POPULARITY, month("2024-03")))
                .containsExactly(
                        "2 | Brazil | Drama | 3 | 9.00 | 4.50",
                        "1 | Alien | Horror | 1 | 1.00 | 2.00",
                        "null | Unknown | Unknown | 1 | 0.50 | 1.00",
                        "3 | Casablanca | Unknown | 1 | 0.00 | null");
    }

    @Test
    void revenueUsesPaymentDateExcludesDepositsAndSubtractsRefunds() {
        assertThat(FIXTURE.queryMetric(Metric.POPULARITY, month("2024-04"), "title", "rentals", "revenue"))
                .containsExactly("Casablanca | 0 | 4.00");
        assertThat(FIXTURE.queryMetric(Metric.TOTALS, month("2024-03"))).containsExactly("6 | 10.50 | 2 | 6 | 1");
    }

    @Test
    void rentalIsAttributedToStoreOfItsCopy() {
        assertThat(FIXTURE.queryMetric(Metric.STORES, MetricFilter.ALL))
                .containsExactly("1 | 2 | 5.00", "2 | 3 | 9.00", "null | 1 | 0.50");
        assertThat(FIXTURE.queryMetric(Metric.STORES, MetricFilter.ALL.withStore(2L)))
                .containsExactly("2 | 3 | 9.00");
    }

    @Test
    void periodBoundsAreInclusive() {
        var period = MetricFilter.between(LocalDate.parse("2024-03-02"), LocalDate.parse("2024-03-10"));

        assertThat(FIXTURE.queryMetric(Metric.STORES, period)).containsExactly("2 | 2 | 6.00");
    }

    @Test
    void allocationToThreeCategoriesHasNoRoundingLoss() {
        assertThat(FIXTURE.queryMetric(Metric.CATEGORIES, month("2024-03")))
                .containsExactly(
                        "Drama | 3.33 | 9.33", "Unknown | 2 | 0.50", "Horror | 0.34 | 0.34", "Space | 0.33 | 0.33");
    }

    @Test
    void categoriesRollUpToTheTopLevel() {
        assertThat(FIXTURE.queryMetric(Metric.CATEGORIES, month("2024-03").withLevel(1)))
                .containsExactly("Drama | 3.33 | 9.33", "Unknown | 2 | 0.50", "Thrills | 0.67 | 0.67");
    }

    @Test
    void filmMeasuresAreAllocatedToActorsByWeight() {
        assertThat(FIXTURE.queryMetric(Metric.ACTORS, month("2024-03"), "actor", "films", "rentals", "revenue"))
                .containsExactly("Ian | 2 | 2.5 | 5.50", "Unknown | 2 | 2 | 0.50", "Kim | 1 | 1.5 | 4.50");
    }

    @Test
    void filmMeasuresAreSummedByRating() {
        assertThat(FIXTURE.queryMetric(Metric.RATINGS, month("2024-03")))
                .containsExactly("R | 2 | 4 | 10.00", "Unknown | 2 | 2 | 0.50");
    }

    @Test
    void unknownStoreIdIsRejected() {
        assertThatThrownBy(() -> FIXTURE.queryMetric(Metric.STORES, MetricFilter.ALL.withStore(7L)))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("no store 7", "are: 1, 2.");
    }
}
