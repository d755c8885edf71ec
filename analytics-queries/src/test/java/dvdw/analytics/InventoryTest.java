package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.asOf;
import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.month;
import static dvdw.analytics.AnalyticsFixture.withFirstName;
import static dvdw.load.SourceRowBuilder.category;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import java.time.LocalDate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class InventoryTest {
    @AutoClose
    private final AnalyticsFixture fixture = new AnalyticsFixture();

    @Test
    void turnoverAndUtilisationUseCopiesInStockDuringPeriod() {
        fixture.add(film(1, "Alien"), film(2, "Unrented"), film(3, "Vanished"))
                .add(copy(1, 1, 1), copy(4, 2, 1), copy(5, 3, 1).with("status", "lost"))
                .add(copy(2, 1, 1).updatedAt("2024-01-01"), copy(2, 1, 2).updatedAt("2024-04-16"))
                .add(copy(3, 1, 1).with("acquired_date", "2024-05-01"))
                .add(
                        copy(6, 2, 1).updatedAt("2024-01-01"),
                        copy(6, 2, 1).with("status", "damaged").updatedAt("2024-04-10"))
                .add(
                        copy(7, 2, 1).updatedAt("2024-01-01"),
                        copy(7, 2, 1).with("status", "lost").updatedAt("2024-03-20"))
                // The first is out for 1.5 days of April.
                .addRentals(1, 1, "2024-03-30", 3, "1.00")
                .addRentals(1, 1, "2024-04-10", 4, "1.00")
                .addRentals(1, 1, "2024-04-20", 2, "1.00")
                .addRentals(1, 2, "2024-04-05", 6, "1.00")
                .addRentals(1, 2, "2024-04-20", 3, "1.00")
                .addRentals(1, 5, "2024-05-02", 1, "1.00")
                .load();

        assertThat(fixture.queryMetric(Metric.TURNOVER, month("2024-04")))
                .containsExactly("1 | 1 | 3 | 2 | 1.50", "2 | 1 | 1 | 1 | 1.00", "1 | 2 | 0 | 2 | 0.00");
        assertThat(fixture.queryMetric(Metric.UTILISATION, month("2024-04")))
                .containsExactly(
                        "1 | 1 | Alien | 45.0 | 13.5 | 30.0",
                        "2 | 1 | Alien | 15.0 | 3.0 | 20.0",
                        "1 | 2 | Unrented | 60.0 | 0.0 | 0.0");
        assertThat(fixture.queryMetric(Metric.STORE_TURNOVER, month("2024-04")))
                .containsExactly("2 | South | 1 | 1 | 1.00 | 20.0 | 0", "1 | North | 3 | 4 | 0.75 | 12.9 | 2");
        assertThat(fixture.queryMetric(Metric.TURNOVER, month("2024-05")))
                .as("a rented copy was in stock, although its only status is lost")
                .contains("1 | 3 | 1 | 1 | 1.00");
    }

    @Test
    void turnoverGapIsAttributedToLargestFactor() {
        fixture.add(film(1, "Overstocked"), film(2, "Cartoon"), film(3, "Local Hit"), film(4, "Other Hit"))
                .add(film(5, "Close"), film(6, "Horror"))
                .add(category(1, "A"), category(2, "B"), category(3, "C"), category(4, "D"))
                .add(filmCategory(1, 1), filmCategory(2, 2), filmCategory(3, 3), filmCategory(4, 3))
                .add(filmCategory(5, 1), filmCategory(6, 4));
        int[][] rentalsByFilmAndStore = {{30, 30}, {40, 4}, {40, 4}, {4, 40}, {6, 5}, {4, 40}};
        for (int film = 1; film <= rentalsByFilmAndStore.length; film++) {
            fixture.add(copy(film, film, 1), copy(10 + film, film, 2))
                    .addRentals(rentalsByFilmAndStore[film - 1][0], 1, film, "2024-01-01")
                    .addRentals(rentalsByFilmAndStore[film - 1][1], 1, 10 + film, "2024-01-01");
        }
        fixture.add(copy(21, 1, 2), copy(22, 1, 2), copy(23, 1, 2)).load();

        assertThat(fixture.queryMetric(
                        Metric.TURNOVER_GAPS, MetricFilter.ALL, "title", "fast_store", "cause", "is_beyond_chance"))
                .containsExactlyInAnyOrder(
                        "Overstocked | North | stock | true",
                        "Cartoon | North | taste | true",
                        "Horror | South | taste | true",
                        "Local Hit | North | film | true",
                        "Other Hit | South | film | true",
                        "Close | North | film | false");
    }

    @Test
    void overdueListsOpenRentalsPastDueOnAsOfDay() {
        fixture.add(film(1, "Alien").with("rental_duration", 3), copy(1, 1, 1), copy(2, 1, 1), copy(3, 1, 1))
                .add(
                        copy(4, 1, 1),
                        withFirstName(customer(1), "Ann"),
                        withFirstName(customer(2), "Bob").withStore(2))
                .add(fixture.createRental(1, 1, "2024-03-01"), fixture.createRental(1, 2, "2024-03-07"))
                .add(fixture.createRental(1, 3, "2024-02-01"))
                .addRentals(1, 3, "2024-02-20", 1, "1.00")
                .addRentals(2, 4, "2024-03-05", 20, "1.00")
                .load();
        String[] columns = {"inventory_id", "customer", "due_on", "days_overdue"};

        // Copy 2 is due today, and the later rental of copy 3 implies its return.
        assertThat(fixture.queryMetric(Metric.OVERDUE, asOf("2024-03-10"), columns))
                .containsExactly("1 | Ann | 2024-03-04 | 6", "4 | Bob | 2024-03-08 | 2");
        assertThat(fixture.queryMetric(Metric.OVERDUE, asOf("2024-03-10").withStore(1L), columns))
                .containsExactly("1 | Ann | 2024-03-04 | 6", "4 | null | 2024-03-08 | 2");
    }

    @Test
    void deadStockIsMarkedDownOnlyIfNoStoreRentsIt() {
        fixture.add(
                        film(1, "Forgotten").with("replacement_cost", 20),
                        film(2, "Liked").with("replacement_cost", 10))
                .add(film(3, "Just Bought"), copy(1, 1, 1), copy(2, 1, 1), copy(3, 2, 1), copy(4, 2, 2))
                .add(copy(5, 3, 1).with("acquired_date", "2024-05-01"))
                .addRentals(1, 1, 1, "2024-01-10")
                .addRentals(1, 1, 4, "2024-06-01")
                .load();
        assertThat(fixture.queryMetric(Metric.DEAD_STOCK, MetricFilter.ALL, "title", "advice", "markdown_price"))
                .as("months with no rental at all are missing data")
                .containsExactly("Forgotten | cannot tell | null", "Liked | rents elsewhere | null");

        fixture.addRentals(1, 1, 4, "2024-04-02")
                .addRentals(1, 1, 4, "2024-05-02")
                .load();

        assertThat(fixture.queryMetric(Metric.DEAD_STOCK, MetricFilter.ALL))
                .containsExactly(
                        "North | 1 | Forgotten | 2 | 2024-01-10 | 0 | mark down | 6.00 | 40.00",
                        "North | 2 | Liked | 1 | null | 3 | rents elsewhere | null | 10.00");
        assertThat(fixture.queryMetric(Metric.DEAD_STOCK, asOf("2024-03-01")))
                .as("51 days of data cannot show 90 idle ones")
                .isEmpty();
    }

    /**
     * South's one copy of each film has 16 rentals of 3 days in 90 days. After subtracting one rental, its utilisation
     * is 50% and the offered load is 1. By Erlang B, the marginal utilisation of a second copy is 30%, of a third 13.75%
     * and of a fourth 4.71%. A fully utilised copy earns 4.00 every 3 days for half of 120 days: 80.00.
     */
    @Test
    void spareCopiesAreTransferredAndUnmetDemandIsPurchased() {
        fixture.add(createPricedFilm(1, "New", 2024).with("replacement_cost", 3), createPricedFilm(2, "Older", 2022))
                .add(copy(1, 1, 1), copy(2, 1, 1), copy(3, 1, 1), copy(4, 1, 2))
                .add(copy(5, 2, 1), copy(6, 2, 1), copy(7, 2, 1).with("status", "damaged"), copy(8, 2, 2))
                .add(copy(9, 3, 1))
                .addRentals(1, 1, 9, "2024-01-01")
                .addRentals(1, 1, 9, "2024-06-30");
        for (int i = 0; i < 16; i++) {
            LocalDate day = LocalDate.parse("2024-04-05").plusDays(5L * i);
            fixture.addRentals(1, 4, day, 3, "4.00").addRentals(1, 8, day, 3, "4.00");
        }
        fixture.load();
        String[] columns = {"inventory_id", "title", "from_store", "to_store", "net_gain"};

        // 24.00, 24.00 decayed twice by 15%, and 11.00: each less the transfer cost of 2.00 and North's lost revenue.
        assertThat(fixture.queryMetric(Metric.TRANSFERS, MetricFilter.ALL, columns))
                .containsExactly(
                        "3 | New | North | South | 22.00",
                        "6 | Older | North | South | 15.32",
                        "2 | New | North | South | 8.98");
        assertThat(fixture.queryMetric(Metric.PURCHASES, MetricFilter.ALL))
                .containsExactly("South | 1 | New | 16 | 1 | 1 | 3.00 | 0.77");

        fixture.applySettings("analytics: {moving_cost: 16}");

        assertThat(fixture.queryMetric(Metric.TRANSFERS, MetricFilter.ALL, "inventory_id", "net_gain"))
                .containsExactly("3 | 8.00", "6 | 1.32");
    }

    @Test
    void sixRentalsJustifyOnePurchaseAndRecentlyOverdueCopyCountsAsStock() {
        fixture.add(
                        createPricedFilm(1, "New", 2024)
                                .with("replacement_cost", 1)
                                .with("rental_duration", 1),
                        copy(1, 1, 1))
                .add(fixture.createRental(1, 1, "2024-06-11 13:00:00"));
        for (int day = 1; day <= 9; day += 2) {
            fixture.addRentals(1, 1, LocalDate.of(2024, 6, day), 2, "4.00");
        }
        fixture.load();

        assertThat(fixture.queryMetric(Metric.PURCHASES, asOf("2024-06-15"), "rentals", "copies", "copies_to_buy"))
                .containsExactly("6 | 1 | 1");
    }

    @Test
    void copyWithoutReturnIsRentedOutUntilItsNextRental() {
        fixture.add(film(1, "Alien"), copy(1, 1, 1), copy(2, 1, 2), copy(3, 1, 3))
                .add(
                        fixture.createRental(1, 1, "2024-04-05 12:00:00"),
                        fixture.createRental(1, 2, "2024-03-01 12:00:00"))
                .add(fixture.createRental(1, 3, "2024-04-21 00:00:00"))
                .addRentals(1, 1, "2024-04-10", 1, "1.00")
                .addRentals(1, 2, "2024-03-10", 1, "1.00")
                .addRentals(1, 1, "2024-05-10", 1, "1.00")
                .load();

        assertThat(fixture.queryMetric(Metric.UTILISATION, month("2024-04"), "store_id", "days_out"))
                .containsExactly("3 | 10.0", "1 | 6.0", "2 | 0.0");
    }

    private static SourceRowBuilder createPricedFilm(long id, String title, int year) {
        return film(id, title).with("release_year", year).with("rental_rate", 4).with("replacement_cost", 50);
    }
}
