package dvdw.load;

import static dvdw.load.SourceRowBuilder.category;
import static dvdw.load.SourceRowBuilder.copy;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmActor;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static dvdw.load.SourceRowBuilder.staff;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FactTest extends WarehouseTestBase {
    private List<String> fetchPaymentStoresAndFilms() {
        return fetchRows("select store_id, title from dw.fact_payment join dw.dim_store using (store_key)"
                + " join dw.dim_film using (film_key) order by payment_id");
    }

    @Test
    void dimensionWithInferredMembersKeepsItsIndexesOnItsFirstLoad() {
        String indexes = "select indexrelid::bigint from pg_index where indrelid = 'dw.dim_copy'::regclass order by 1";
        load(rental(1, "2024-01-10"));
        List<String> before = fetchRows(indexes);

        load(copy(1));

        assertThat(fetchRows(indexes)).hasSize(3).isEqualTo(before);
    }

    @Test
    void earlyArrivingRentalCreatesInferredMembersThatKeepTheirKeys() {
        load(rental(1, "2024-01-10").withCustomer(7));
        assertThat(fetchRentalDimension("customer", "customer_id, is_inferred")).containsExactly("7 | true");
        assertThat(fetchRows("select store_key, film_key, rental_price from dw.fact_rental"))
                .containsExactly("0 | 0 | null");
        List<String> keys = fetchRows("select customer_key, staff_key, copy_key from dw.fact_rental");

        load(
                customer(7).with("last_name", "Wu").updatedAt("2024-05-01"),
                staff(1),
                copy(1).withStore(2),
                film(1, "One").with("rental_rate", "2.99"));

        assertThat(fetchCustomerVersions(7, "last_name, is_inferred")).containsExactly("1900-01-01 00:00 | Wu | false");
        assertThat(fetchRows("select customer_key, staff_key, copy_key from dw.fact_rental"))
                .isEqualTo(keys);
        assertThat(fetchRentalDimension("film", "title, rental_price")).containsExactly("One | 2.99");
        assertThat(fetchRentalDimension("store", "store_id")).containsExactly("2");
    }

    @Test
    void paymentUsesTheStaffMembersStoreUntilItsRentalArrives() {
        load(
                staff(1).withStore(1),
                copy(1).withStore(2),
                film(1, "One"),
                payment(1, "2024-01-10", "3.00").with("rental_id", 5),
                payment(2, "2024-01-10", "1.00").with("rental_id", 0));
        assertThat(fetchPaymentStoresAndFilms()).containsExactly("1 | Unknown", "1 | Unknown");

        load(rental(5, "2024-01-10"));

        assertThat(fetchPaymentStoresAndFilms()).containsExactly("2 | One", "1 | Unknown");
        assertThat(fetchRows("select rental_id from dw.fact_payment order by payment_id"))
                .containsExactly("5", "null");
    }

    @Test
    void rebuildWritesOnlyWrongOrMissingFacts() {
        load(rental(1, "2024-01-10"), rental(2, "2024-01-11"), rental(3, "2024-01-12"));
        List<String> expected = fetchRows("select * from dw.fact_rental order by rental_id");
        fixture.warehouse().dslContext().execute("delete from dw.fact_rental where rental_id = 1");
        fixture.warehouse().dslContext().execute("update dw.fact_rental set rental_price = 9 where rental_id = 2");

        fixture.createLoader().rebuild();

        assertThat(fetchRows("select * from dw.fact_rental order by rental_id")).isEqualTo(expected);
        assertThat(fetchRows("select rows_out from etl.step_run where step = 'fact_rental' and batch_id = 2"))
                .containsExactly("2");
    }

    @Test
    void returnAndCorrectedAmountUpdateTheirFacts() {
        load(rental(1, "2024-01-10 23:30"), payment(1, "2024-01-10", "3.00"));
        assertThat(fetchRows("select return_date_key, rental_days from dw.fact_rental"))
                .containsExactly("0 | null");

        load(rental(1, "2024-01-10 23:30").with("return_date", "2024-01-13 00:10"), payment(1, "2024-01-10", "2.50"));

        assertThat(fetchRows("select rows_out from etl.step_run where step = 'fact_rental' order by batch_id"))
                .containsExactly("1", "1");
        assertThat(fetchRows(
                        "select rental_date_key, rental_time_key, return_date_key, rental_days from dw.fact_rental"))
                .containsExactly("20240110 | 2330 | 20240113 | 3");
        assertThat(fetchRows("select amount, etl_batch_id from dw.fact_payment"))
                .containsExactly("2.50 | 2");
        assertThat(fetchRows("select count(*) from staging.payment")).containsExactly("2");
    }

    @Test
    void rentalPriceDefaultsToTheFilmRateAtRentalTime() {
        load(
                copy(1),
                film(1, "One").with("rental_rate", "4.99").updatedAt("2024-01-01"),
                rental(1, "2024-01-10"),
                rental(2, "2024-02-10"),
                rental(3, "2024-02-20").with("rental_price", "1.50"));
        load(film(1, "One").with("rental_rate", "0.99").updatedAt("2024-02-01"));

        assertThat(fetchRentalDimension("film", "rental_price, price_tier"))
                .containsExactly("4.99 | budget", "0.99 | budget", "1.50 | budget");
    }

    @Test
    void revenueExcludesDepositsAndSubtractsRefundsOfEitherSign() {
        load(
                payment(1, "2024-01-10", "3.00"),
                payment(2, "2024-01-10", "1.50").with("payment_type", "LATE_FEE"),
                payment(3, "2024-01-10", "20.00").with("payment_type", "Deposit"),
                payment(4, "2024-01-10", "1.00").with("payment_type", "refund"),
                payment(5, "2024-01-10", "-0.25").with("payment_type", "refund"));

        assertThat(fetchRows("select payment_type, revenue from dw.fact_payment order by payment_id"))
                .containsExactly(
                        "rent | 3.00", "late fee | 1.50", "deposit | 0.00", "refund | -1.00", "refund | -0.25");
    }

    @Test
    void amountsOfAnyMagnitudeLoadExactly() {
        List<String> amounts = List.of("0.00", "0.01", "-0.10", "10000.00", "100020003.04", "-999999999999.99");
        fixture.load(IntStream.range(0, amounts.size())
                .mapToObj(index -> payment(index, "2024-01-10", amounts.get(index)))
                .toList());

        assertThat(fetchRows("select amount from dw.fact_payment order by payment_id"))
                .isEqualTo(amounts);
    }

    @Test
    void bridgeWeightsSumToOneWithThreeLinksOrNone() {
        load(film(1, "Three"), film(2, "None"), filmActor(1, 1), filmActor(1, 2), filmActor(1, 3), filmCategory(1, 9));

        for (String bridge : List.of("bridge_film_actor", "bridge_film_category")) {
            assertThat(fetchRows("select sum(weight) = 1 from dw." + bridge + " where film_key > 0 group by film_key"))
                    .containsExactly("true", "true");
        }
    }

    @Test
    void filmHasItsCategoryPathAfterARenameAndWithACycle() {
        load(
                film(1, "Deep"),
                film(2, "Flat"),
                film(3, "Loop"),
                category(1, "Fiction"),
                category(2, "Crime").with("parent_category_id", 1),
                category(3, "Noir").with("parent_category_id", 2),
                category(4, "Self").with("parent_category_id", 4),
                filmCategory(1, 3),
                filmCategory(2, 1),
                filmCategory(3, 4));
        load(category(1, "Story").updatedAt("2024-01-01"));

        assertThat(
                        fetchRows(
                                "select category_l1, category_l2, category_l3 from dw.dim_film where film_key > 0 order by title"))
                .containsExactly("Story | Crime | Noir", "Story | Story | Story", "Self | Self | Self");
    }

    @Test
    void dateAndTimeKeysUseTheTimezoneSetting() {
        fixture.writeSettings("timezone: Asia/Shanghai");
        load(rental(1, "2024-01-10 23:30"), rental(2, "2023-12-31 23:30+00"));

        assertThat(fetchRows("select rental_date_key, rental_time_key from dw.fact_rental order by rental_id"))
                .containsExactly("20240110 | 2330", "20240101 | 730");
    }
}
