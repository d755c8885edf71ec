package dvdw.load.quality;

import static dvdw.load.FailureAssertions.catchRefusal;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.WarehouseFixture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The invariant checks within a load. No source data can fail them, so the tests inject faults with SQL. */
class InvariantChecksTest extends QualityCheckTestBase {
    @BeforeEach
    void loadCustomerWithTwoVersions() {
        fixture.load(
                customer(1).withStore(1).updatedAt("2024-01-01"),
                customer(1).withStore(2).updatedAt("2024-02-01"),
                rental(1, "2024-01-15"),
                rental(2, "2024-02-15"),
                payment(1, "2024-01-15", "2.99"));
    }

    @Test
    void loadedDataPassesInBatchScopeAndWarehouseScope() {
        for (String check :
                new String[] {"current_versions", "version_gaps", "source_totals", "fact_totals", "fact_keys"}) {
            assertCheckPassed(check);
            assertThat(runOnWarehouse(check).sample()).isEmpty();
        }
    }

    @Test
    void rebuildCorrectsWrongFactKeys() {
        executeSql(
                "update dw.fact_rental set customer_key = (select customer_key from dw.dim_customer where version = 2)");
        executeSql("update dw.fact_payment set film_key = 99");
        assertThat(runOnWarehouse("fact_keys").sample())
                .containsExactly("fact=rental, id=1, wrong_key=customer_key", "fact=payment, id=1, wrong_key=film_key");

        fixture.createLoader().rebuild();

        assertCheckPassed("fact_keys");
    }

    @Test
    void amountMismatchBetweenStagingAndFactsBlocksTheBatch() {
        injectAmountError("dw.fact_payment");

        catchRefusal(() -> fixture.load(payment(2, "2024-02-15", "4.99")));

        assertCheckFailed("fact_totals", "blocked", "measure=amount, in_staging=4.99, in_facts=4.98");
    }

    @Test
    void amountMismatchBetweenSourceAndStagingBlocksTheBatch() {
        injectAmountError("staging.payment");

        catchRefusal(() -> fixture.load(payment(2, "2024-02-15", "4.99")));

        assertCheckFailed(
                "source_totals", "blocked", "table_name=payment, measure=amount, read=4.99, accounted_for=4.98");
    }

    @Test
    void loadChecksOnlyTheRowsOfItsBatch() {
        executeSql("update dw.fact_rental set returned_at = '2024-01-01' where rental_id = 1");

        fixture.load(rental(3, "2024-02-16"));

        assertCheckPassed("rental_length");
        assertThat(fetchCheckResult("outcome", "amount_bounds")).isEmpty();
        assertThat(runOnWarehouse("rental_length").failedRowCount()).isEqualTo(1);
    }

    @Test
    void sampledWarningReportsItsSampleSize() {
        fixture.load(createRows(3, 5_001, id -> rental(id, "2024-03-01").with("inventory_id", 2)));

        assertThat(fetchCheckResult("message", "disc_out_twice"))
                .singleElement()
                .asString()
                .contains("newest 5,000");
        assertThat(fetchCheckResult("message", "rental_length"))
                .singleElement()
                .asString()
                .doesNotContain("newest");
    }

    @Test
    void firstLoadOfAFactTableHasTheLargerSampleInAnyBatch() {
        try (var other = new WarehouseFixture()) {
            other.load(customer(1));

            other.load(createRows(1, 5_001, id -> rental(id, "2024-03-01")));

            assertThat(other.fetchRows(
                            "select offending_rows from etl.quality_result where check_name = 'disc_out_twice'"))
                    .containsExactly("5000");
            assertThat(other.fetchRows("select message from etl.quality_result"))
                    .noneMatch(message -> message.contains("newest"));
        }
    }

    @Test
    void wrongKeyInTheOldestFactOfALargeBatchBlocksIt() {
        executeSql("create function etl.break_key() returns trigger language plpgsql"
                + " as 'begin new.store_key = 99; return new; end'");
        executeSql("create trigger break_key before insert on dw.fact_rental for each row when (new.rental_id = 3)"
                + " execute function etl.break_key()");

        catchRefusal(() ->
                fixture.load(createRows(3, 5_001, id -> rental(id, "2024-03-01").with("inventory_id", id))));

        assertCheckFailed("fact_keys", "blocked", "fact=rental, id=3, wrong_key=store_key");
    }

    private void injectAmountError(String table) {
        executeSql("create function etl.lose_a_cent() returns trigger language plpgsql"
                + " as 'begin new.amount = new.amount - 0.01; return new; end'");
        executeSql(
                "create trigger lose before insert on " + table + " for each row execute function etl.lose_a_cent()");
    }

    private void executeSql(String statement) {
        fixture.warehouse().dslContext().execute(statement);
    }
}
