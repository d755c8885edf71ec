package dvdw.load.quality;

import static dvdw.load.FailureAssertions.assertRefused;
import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.extract.SourceTables;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.warehouse.Parameter;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyCollisionTest extends WarehouseTestBase {
    private static final SourceRowBuilder STORED =
            payment(1, "2024-03-01 10:00", "3.00").withCustomer(1);

    @Test
    void keyWithAnotherTimeAndCustomerIsRefusedUntilAccepted() {
        load(STORED);

        assertRefusedWithRemedy(
                () -> load(payment(1, "2024-02-01 11:00", "5.00").withCustomer(2)),
                Parameter.ACCEPTED_CHECKS,
                "key_collisions",
                "payment_id=1, payment_date=2024-02-01 11:00");
        fixture.loadSources(request -> request.accepting("key_collisions"));
        load(payment(1, "2024-02-01 11:00", "6.00").withCustomer(2));

        assertThat(fetchRevenue()).isEqualTo("1 | 6.00");
    }

    @Test
    void collisionWithinOneFileOrAcrossFilesIsRefused() {
        SourceRowBuilder rental = rental(1, "2024-03-01 10:00").updatedAt("2024-03-01 10:00");
        SourceRowBuilder other =
                rental(1, "2024-03-02 10:00").with("inventory_id", 2).updatedAt("2024-03-02 10:00");
        assertRefused(() -> load(rental, other), "key_collisions", "rental_id=1");

        fixture.writeExport(List.of());
        fixture.writeCsv("rental_2024-03-01.csv", SourceTables.RENTAL, List.of(rental));
        fixture.writeCsv("rental_2024-03-02.csv", SourceTables.RENTAL, List.of(other));
        assertRefused(() -> fixture.loadSources(request -> request), "key_collisions", "rental_2024-03-02.csv");
    }

    @Test
    void correctionOfTheTimeOrOfTheCustomerAloneIsApplied() {
        load(STORED);
        load(STORED.withCustomer(2));
        load(STORED.withCustomer(2).with("payment_date", "2024-03-02 10:00"));

        assertThat(
                        fetchRows(
                                "select customer_id, payment_date_key from dw.fact_payment join dw.dim_customer using (customer_key)"))
                .containsExactly("2 | 20240302");
    }

    @Test
    void conflictsCountTowardsTheRejectLimit() {
        List<SourceRowBuilder> rows = createRows(1, 6, id -> payment(id, "2024-03-01", "1.00"));
        rows.addAll(createRows(1, 6, id -> payment(id, "2024-03-01", "2.00")));
        rows.addAll(createRows(7, 5, id -> payment(id, "2024-03-01", "?")));

        assertRefused(
                () -> fixture.load(rows),
                "6 of the 17 rows of payment conflict",
                "5 could not be read",
                "reject_limit");
        fixture.writeSettings("load: {reject_limit: {rows: 11}}");
        fixture.loadSources(request -> request);
        assertThat(fetchRevenue()).isEqualTo("6 | 12.00");
    }

    @Test
    void returnOnTheDayOfItsRentalIsNoConflict() {
        SourceRowBuilder rental = rental(1, "2024-03-01 10:00").updatedAt("2024-03-01");
        load(rental, rental.with("return_date", "2024-03-01 18:00"));

        assertThat(fetchRows("select rental_days, (select count(*) from etl.error_log) from dw.fact_rental"))
                .containsExactly("0 | 0");
    }

    @Test
    void paymentFromAnotherPosTerminalCollidesEvenWithTheSameCustomerOrDate() {
        SourceRowBuilder otherTerminalPayment = STORED.with("staff_id", 2).with("amount", "5.00");
        assertRefused(
                () -> load(STORED, otherTerminalPayment.with("payment_date", "2024-03-01 11:00")), "key_collisions");

        load(STORED);
        assertRefused(() -> load(otherTerminalPayment.withCustomer(2)), "key_collisions");
    }
}
