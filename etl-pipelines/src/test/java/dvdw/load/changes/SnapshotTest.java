package dvdw.load.changes;

import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.source.spi.BackfillInterval;
import dvdw.warehouse.Parameter;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Deletion detection for rows that are missing from a file. */
class SnapshotTest extends WarehouseTestBase {
    private static final String SNAPSHOT = "sources: {shop: {location: export, snapshot: true}}";
    private static final SourceRowBuilder FIRST = payment(1, "2024-03-01", "1.00");
    private static final SourceRowBuilder SECOND = payment(2, "2024-03-02", "2.00");
    private static final SourceRowBuilder THIRD = payment(3, "2024-03-03", "3.00");

    private List<String> fetchPaymentIds() {
        return fetchRows("select payment_id from dw.fact_payment order by 1");
    }

    @Test
    void missingRowIsDeletedOnlyIfTheSourceIsASnapshot() {
        fixture.writeSettings("sources: {shop: {location: export}}");
        load(FIRST, SECOND);
        load(SECOND);
        assertThat(fetchPaymentIds()).containsExactly("1", "2");

        fixture.writeSettings(SNAPSHOT);
        load(SECOND, THIRD);
        assertThat(fetchPaymentIds()).containsExactly("2", "3");
        assertThat(fetchRows("select etl_state from staging.payment where payment_id = 1 order by etl_batch_id"))
                .containsExactly("present", "deleted");
    }

    @Test
    void deletedCustomerGetsAVersionAndCanBeRestored() {
        fixture.writeSettings(SNAPSHOT);
        SourceRowBuilder customer = customer(7).with("email", "a@example.org").updatedAt("2024-01-01");
        load(
                customer,
                customer(8).updatedAt("2024-01-01"),
                rental(1, "2024-01-10").withCustomer(7));
        load(
                customer(8).updatedAt("2024-01-01"),
                rental(1, "2024-01-10").withCustomer(7),
                rental(2, "2024-02-10").withCustomer(8));
        load(
                customer,
                customer(8).updatedAt("2024-03-01"),
                rental(1, "2024-01-10").withCustomer(7),
                rental(2, "2024-02-10").withCustomer(8),
                rental(3, "2024-03-10").withCustomer(8));

        assertThat(fetchCustomerVersions(7, "email, is_deleted"))
                .containsExactly(
                        "1900-01-01 00:00 | a@example.org | false",
                        "2024-02-10 00:00 | a@example.org | true",
                        "2024-03-10 00:00 | a@example.org | false");
        assertThat(fetchRentalDimension("customer", "customer_id, version"))
                .first()
                .isEqualTo("7 | 1");
    }

    @Test
    void staleExportRejectedRowAndBackfillDeleteNothing() {
        fixture.writeSettings(SNAPSHOT);
        load(FIRST, SECOND, THIRD);

        assertRefusedWithRemedy(() -> load(FIRST), Parameter.AS_OF, null, "would delete 2 of the rows");
        load(FIRST.with("amount", "?"), SECOND, THIRD);
        load(FIRST.with("payment_id", "?"), SECOND, THIRD);
        fixture.writeExport(List.of(SECOND, THIRD));
        fixture.loadSources(request -> request.during(
                BackfillInterval.ofDays(LocalDate.of(2024, 3, 1), LocalDate.of(2024, 3, 3), ZoneOffset.UTC)));

        assertThat(fetchPaymentIds()).containsExactly("1", "2", "3");
    }
}
