package dvdw.load.quality;

import static dvdw.load.FailureAssertions.catchRefusal;
import static dvdw.load.SourceRowBuilder.address;
import static dvdw.load.SourceRowBuilder.copy;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static dvdw.load.SourceRowBuilder.staff;
import static dvdw.load.SourceRowBuilder.store;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import java.math.BigInteger;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The checks on source data. Each test has a failing case and a similar passing one. */
class DataChecksTest extends QualityCheckTestBase {
    @Test
    void nullShareWarnsWhenAColumnBecomesEmpty() {
        fixture.load(createRows(1, 30, id -> customer(id).with("email", id + "@example.org")));
        fixture.load(createRows(31, 30, id -> customer(id).with("email", id % 3 == 0 ? "" : id + "@example.org")));
        assertCheckPassed("null_share");

        fixture.load(createRows(61, 30, SourceRowBuilder::customer));
        assertCheckFailed(
                "null_share",
                "warned",
                "table_name=customer, column_name=email, percent_empty_before=17, percent_empty_now=100");
    }

    @Test
    void inferredCustomerWarnsAfterThreeDays() {
        fixture.load(
                staff(1),
                store(1),
                film(1, "Heat"),
                copy(1),
                rental(1, "2024-01-10").withCustomer(7));
        assertCheckPassed("lingering_members");

        fixture.load(customer(1), rental(2, "2024-01-14"));
        assertCheckFailed("lingering_members", "warned", "member=customer, id=7");

        fixture.load(customer(7));
        assertCheckPassed("lingering_members");
    }

    @Test
    void orphanPaymentsWarnsOnAnUnknownRentalIdButNotOnNull() {
        fixture.load(rental(1, "2024-01-10"), createPayment(1, "2.99").with("rental_id", 1), createPayment(2, "2.99"));
        assertCheckPassed("orphan_payments");

        fixture.load(createPayment(3, "4.99").with("rental_id", 9));
        assertCheckFailed("orphan_payments", "warned", "payment_id=3, rental_id=9, amount=4.99");
    }

    @Test
    void deletedPaymentIsReported() {
        fixture.writeSettings("sources: {shop: {location: export, snapshot: true}}");
        fixture.load(createPayment(1, "2.99"), createPayment(2, "3.99"));
        assertCheckPassed("deleted_facts");

        fixture.load(createPayment(2, "3.99"), createPayment(3, "4.99"));
        assertCheckFailed("deleted_facts", "warned", "table_name=payment, rows_deleted=1");
    }

    @Test
    void duplicateKeyIsReportedUnlessTheRowsAreEqual() {
        fixture.load(createPayment(1, "2.99"), createPayment(1, "2.99"));
        assertCheckPassed("unique_keys");

        fixture.load(createPayment(2, "2.99"), createPayment(2, "3.99"));
        assertCheckFailed("unique_keys", "warned", "place=payment.csv, line=2, row_key=2");
    }

    @Test
    void duplicateCustomerIsReportedAndNotMerged() {
        fixture.load(
                createCustomer(1, "Ann"),
                address(1).with("phone", "555 0101"),
                createCustomer(2, "Bob"),
                address(2).with("phone", "555 0101"),
                createCustomer(3, "Cy"),
                address(3),
                createCustomer(4, "Cy"),
                address(4));
        assertCheckPassed("duplicate_customers");

        fixture.load(createCustomer(5, "ANN"), address(5).with("phone", "555-0101"));
        assertCheckFailed("duplicate_customers", "warned", "customer_id=1, accounts=2, also_as=5");
        assertThat(fixture.fetchRows("select count(customer_id) from dw.dim_customer"))
                .containsExactly("5");
    }

    @Test
    void phoneLongerThanTheIndexLimitIsStillCompared() {
        String phone = new BigInteger(40_000, new Random(1)).toString();

        fixture.load(
                createCustomer(1, "Ann"),
                address(1).with("phone", phone),
                createCustomer(2, "Ann"),
                address(2).with("phone", phone));

        assertCheckFailed("duplicate_customers", "warned", "customer_id=1, accounts=2, also_as=2");
    }

    @Test
    void overlappingRentalsOfACopyWarnButAdjacentOnesPass() {
        fixture.load(rental(1, "2024-01-10").with("return_date", "2024-01-12"), rental(2, "2024-01-12"));
        assertCheckPassed("disc_out_twice");

        fixture.load(rental(3, "2024-01-13"));
        assertCheckFailed(
                "disc_out_twice",
                "warned",
                "inventory_id=1, rental_id=2, returned_at=null, next_rental_id=3, out_again_at=2024-01-13 00:00:00+00");

        fixture.load(rental(4, "2024-01-14").with("inventory_id", 2));
        assertCheckPassed("disc_out_twice");
    }

    @Test
    void timestampsOutOfOrderLoadWithAWarning() {
        fixture.load(
                rental(1, "2024-01-10 12:00").with("return_date", "2024-01-10 12:00"),
                payment(1, "2024-01-10 11:59", "2.99").with("rental_id", 1));
        assertCheckPassed("rental_length");
        assertCheckPassed("paid_before_rental");

        fixture.load(
                rental(2, "2024-01-11").with("return_date", "2024-01-09"),
                payment(2, "2024-01-10", "2.99").with("rental_id", 2));
        assertCheckFailed(
                "rental_length",
                "warned",
                "rental_id=2, rented_at=2024-01-11 00:00:00+00, returned_at=2024-01-09 00:00:00+00");
        assertCheckFailed(
                "paid_before_rental",
                "warned",
                "payment_id=2, paid_at=2024-01-10 00:00:00+00, rental_id=2, rented_at=2024-01-11 00:00:00+00");
    }

    @Test
    void futureDatesAllows24HoursAfterTheLoad() {
        fixture.load(rental(1, "2025-06-01 20:00"), payment(1, "2025-06-01 20:00", "2.99"));
        assertCheckPassed("future_dates");

        fixture.load(rental(2, "2025-05-30").with("return_date", "2026-06-01"), payment(2, "2025-06-03", "2.99"));
        assertCheckFailed(
                "future_dates",
                "warned",
                "fact=rental, id=2, dated=2026-06-01 00:00:00+00",
                "fact=payment, id=2, dated=2025-06-03 00:00:00+00");
    }

    @Test
    void amountBoundsAreRelativeToTheMedian() {
        fixture.load(
                createPayment(1, "300"),
                createPayment(2, "400"),
                createPayment(3, "5000"),
                createPayment(4, "-300").with("payment_type", "refund"));
        assertCheckPassed("amount_bounds");

        fixture.load(createPayment(5, "300"), createPayment(6, "0"), createPayment(7, "400000"));
        assertCheckFailed(
                "amount_bounds",
                "warned",
                "payment_id=6, payment_type=rent, amount=0.00",
                "payment_id=7, payment_type=rent, amount=400000.00");
    }

    @Test
    void batchInCentsIsComparedWithTheMedianOfEarlierBatches() {
        fixture.load(createPayment(1, "1.99"), createPayment(2, "2.99"), createPayment(3, "4.99"));

        fixture.load(
                createPayment(4, "199"), createPayment(5, "199"), createPayment(6, "299"), createPayment(7, "499"));

        assertCheckFailed("amount_bounds", "warned", "payment_id=7, payment_type=rent, amount=499.00");
    }

    @Test
    void dayOfZeroAmountsBlocksButUpdatesToZeroDoNot() {
        fixture.load(createRows(1, 40, id -> createPayment(id, "2.99")));
        fixture.load(createRows(1, 25, id -> createPayment(id, "0").updatedAt("2024-01-16")));
        assertCheckPassed("zero_amounts");

        List<SourceRowBuilder> twoDays = createRows(41, 20, id -> payment(id, "2024-01-16", "0"));
        twoDays.add(payment(61, "2024-01-17", "2.99"));
        catchRefusal(() -> fixture.load(twoDays));
        assertCheckFailed("zero_amounts", "blocked", "first_day=2024-01-16, last_day=2024-01-16, payments=20");
    }

    @Test
    void batchOfZeroAmountsOverManyDaysBlocksFromTheThreshold() {
        fixture.load(createPayment(1, "0"), createPayment(2, "0"));
        assertCheckPassed("zero_amounts");

        catchRefusal(() -> fixture.load(createRows(10, 20, id -> payment(id, "2024-02-" + id, "0"))));
        assertCheckFailed("zero_amounts", "blocked", "first_day=2024-02-10, last_day=2024-02-29, payments=20");
    }

    @Test
    void constantAmountWarnsOnlyIfEarlierAmountsVaried() {
        fixture.load(createRows(1, 20, id -> payment(id, "2024-01-10", "2.99")));
        fixture.load(createRows(21, 20, id -> payment(id, "2024-01-11", "2.99")));
        assertCheckPassed("constant_amounts");

        fixture.load(createRows(41, 60, id -> payment(id, "2024-01-12", id % 5 + ".49")));
        fixture.load(createRows(101, 20, id -> payment(id, "2024-01-13", "2.99")));
        assertCheckFailed("constant_amounts", "warned", "date_key=20240113, amount=2.99, payments=20");
    }

    @Test
    void lastUpdateLongBeforeItsEventWarns() {
        fixture.load(rental(1, "2024-01-10").updatedAt("2024-01-10"));
        fixture.load(rental(2, "2024-01-11 18:00").updatedAt("2024-01-11"));
        assertCheckPassed("stamps_set_back");

        fixture.load(rental(3, "2024-01-12").updatedAt("2023-01-12"));
        assertCheckFailed(
                "stamps_set_back",
                "warned",
                "fact=rental, id=3, happened_at=2024-01-12 00:00:00+00, last_update=2023-01-12 00:00:00+00");
    }

    @Test
    void dailyVolumeComparesWithTheSameWeekday() {
        var monday = LocalDate.parse("2024-01-01");
        List<SourceRowBuilder> fourWeeks = new ArrayList<>();
        monday.datesUntil(monday.plusDays(26))
                .forEach(day ->
                        fourWeeks.addAll(createRentals(day, day.getDayOfWeek() == DayOfWeek.SATURDAY ? 100 : 40)));
        fixture.load(fourWeeks);
        assertCheckPassed("daily_volume");

        fixture.load(createRentals(monday.plusDays(26), 100));
        assertCheckPassed("daily_volume");
        fixture.load(createRentals(monday.plusDays(27), 25));
        assertCheckPassed("daily_volume");

        fixture.load(createRentals(monday.plusDays(28), 8));
        assertCheckFailed("daily_volume", "warned", "day=2024-01-29, rentals=8, usual_for_the_weekday=40");

        fixture.load(rental(1, "2024-01-30 09:00"));
        assertCheckPassed("daily_volume");
    }

    private static List<SourceRowBuilder> createRentals(LocalDate day, int rentalCount) {
        return createRows(day.getDayOfYear() * 1000, rentalCount, id -> rental(id, day + " 18:00"));
    }

    private static SourceRowBuilder createPayment(long id, String amount) {
        return payment(id, "2024-01-15", amount);
    }

    private static SourceRowBuilder createCustomer(long id, String firstName) {
        return customer(id).with("first_name", firstName).with("last_name", "Lee");
    }
}
