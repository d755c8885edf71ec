package dvdw.quality;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No source data can make these checks fail, so each test corrupts a consistent warehouse. */
class InvariantChecksTest extends CheckTestBase {
    /** Customer 1 has two versions, with one rental in each, and one payment. */
    @BeforeEach
    void insertConsistentWarehouse() {
        insertBatch(1, "published");
        insertPaymentLoad(1, 1);
        stagePayments(1, 1, 1);
        insertPayments(1, 1, 1);
        transaction.execute("""
                insert into dw.dim_customer (customer_key, customer_id, version, effective_date, expiry_date, is_current)
                values (1, 1, 1, dw.beginning_of_time(), '2024-02-01', false),
                    (2, 1, 2, '2024-02-01', dw.end_of_time(), true);

                insert into staging.rental (rental_id, rental_date, inventory_id, customer_id, staff_id, etl_changed_at,
                    etl_load_time, etl_line, etl_extract_id, etl_batch_id, etl_source_system)
                values (1, '2024-01-15', 1, 1, 1, '2024-01-15', now(), 2, 1, 1, 'shop'),
                    (2, '2024-02-15', 1, 1, 1, '2024-02-15', now(), 3, 1, 1, 'shop');

                insert into dw.fact_rental (rental_id, rented_at, customer_key, staff_key, store_key, film_key,
                    film_rate_key, copy_key, rental_date_key, rental_time_key, return_date_key, etl_batch_id)
                values (1, '2024-01-15', 1, 0, 0, 0, 0, 0, 0, 0, 0, 1), (2, '2024-02-15', 2, 0, 0, 0, 0, 0, 0, 0, 0, 1)""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"current_versions", "version_gaps", "source_totals", "fact_totals", "fact_keys"})
    void consistentWarehousePasses(String checkName) {
        assertThat(runCheck(checkName).sample()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"true, 2", "false, 0"})
    void currentVersionsRequiresExactlyOne(boolean isCurrent, int expectedCount) {
        transaction.execute("update dw.dim_customer set is_current = ? where customer_id = 1", isCurrent);

        assertThat(runCheck("current_versions").sample())
                .containsExactly("member=customer, id=1, current_versions=" + expectedCount);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-01-20", "2024-02-10"})
    void versionGapsReportsBothSidesOfAGapOrOverlap(String expiryDate) {
        transaction.execute(
                "update dw.dim_customer set expiry_date = ?::timestamptz where customer_key = 1", expiryDate);

        assertThat(runCheck("version_gaps").failedRowCount()).isEqualTo(2);
    }

    @Test
    void versionGapsReportsASecondVersionBesideAnUnboundedOne() {
        transaction.execute("update dw.dim_customer set expiry_date = dw.end_of_time(), is_current = true");

        assertThat(runCheck("version_gaps").failedRowCount()).isEqualTo(1);
    }

    @Test
    void factKeysReportsAVersionThatWasNotValidAtTheEventTime() {
        transaction.execute("update dw.fact_rental set customer_key = 2");

        assertThat(runCheck("fact_keys").sample()).containsExactly("fact=rental, id=1, wrong_key=customer_key");
    }

    @ParameterizedTest
    @CsvSource({
        "rental, customer_key",
        "rental, staff_key",
        "rental, copy_key",
        "rental, film_rate_key",
        "rental, store_key",
        "rental, film_key",
        "rental, rental_date_key",
        "rental, return_date_key",
        "rental, rental_time_key",
        "payment, customer_key",
        "payment, staff_key",
        "payment, store_key",
        "payment, film_key",
        "payment, payment_date_key"
    })
    void factKeysReportsEveryDanglingForeignKey(String fact, String keyColumn) {
        transaction.execute("update dw.fact_%1$s set %2$s = 70 where %1$s_id = 1".formatted(fact, keyColumn));

        assertThat(runCheck("fact_keys").sample()).containsExactly("fact=" + fact + ", id=1, wrong_key=" + keyColumn);
    }

    @Test
    void factTotalsReportsAMissingRowAndAWrongAmount() {
        transaction.execute("delete from dw.fact_rental where rental_id = 2; update dw.fact_payment set amount = 2.98");

        assertThat(runCheck("fact_totals").sample())
                .containsExactly(
                        "measure=rentals, in_staging=2, in_facts=1", "measure=amount, in_staging=2.99, in_facts=2.98");
    }

    @Test
    void sourceTotalsReportsAMissingRowAndAWrongAmount() {
        transaction.execute("update etl.table_load set rows_read = 2; update staging.payment set amount = 2.98");

        assertThat(runCheck("source_totals").sample())
                .containsExactly(
                        "table_name=payment, measure=rows, read=2, accounted_for=1",
                        "table_name=payment, measure=amount, read=2.99, accounted_for=2.98");
    }

    private CheckResult runCheck(String checkName) {
        return runOnWarehouse(CheckRegistry.BUILT_IN.getCheck(checkName));
    }
}
