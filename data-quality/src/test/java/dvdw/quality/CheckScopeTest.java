package dvdw.quality;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Batch 1 has published payments 1 to 3, and batch 2 is being loaded. */
class CheckScopeTest extends CheckTestBase {
    private static final Check LIST_PAYMENTS =
            parseCheck("warn", 0, "select payment_id from {fact_payment} as payment order by 1");

    @BeforeEach
    void insertBatches() {
        insertBatch(1, "published");
        insertPayments(1, 1, 3);
        insertBatch(2, "pending");
    }

    @Test
    void loadReadsOnlyTheRowsOfTheAffectedKeys() {
        insertPayments(2, 4, 4);

        CheckResult result = runOnLoad(LIST_PAYMENTS, createPaymentKeys("payment_id in (2, 4)", false))
                .orElseThrow();

        assertThat(result.sample()).containsExactly("payment_id=2", "payment_id=4");
    }

    @Test
    void fullRefreshRebuildAndWarehouseReadEveryRow() {
        CheckSummary rebuild =
                createRunner(CheckScope.ofRebuild(2), LIST_PAYMENTS).runChecks(Set.of());

        assertThat(List.of(
                        runOnLoad(LIST_PAYMENTS, createPaymentKeys("true", true))
                                .orElseThrow(),
                        rebuild.results().getFirst(),
                        runOnWarehouse(LIST_PAYMENTS)))
                .extracting(CheckResult::failedRowCount)
                .containsExactly(3L, 3L, 3L);
    }

    @Test
    void checkIsSkippedIfAllItsTablesAreUnaffected() {
        assertThat(runOnLoad(LIST_PAYMENTS, createPaymentKeys("false", false))).isEmpty();
    }

    @Test
    void checkRunsIfOneOfItsTablesIsAffected() {
        transaction.execute("insert into dw.dim_customer (customer_id) values (7)");
        Check check = parseCheck("warn", 0, """
                select payment_id as id from {fact_payment} as payment
                union all select customer_id from {dim_customer} as customer""");

        assertThat(runOnLoad(check, createPaymentKeys("payment_id = 1", false))
                        .orElseThrow()
                        .sample())
                .containsExactly("id=1");
    }

    @Test
    void addedDimensionIsScopedByItsOwnKeyColumnWithAllVersions() {
        transaction.execute("""
                create table dw.dim_supplier (supplier_id, version) as values (7, 1), (7, 2), (8, 1);
                create temporary table supplier_keys (supplier_id) as values (7)""");
        Check check = parseCheck("warn", 0, "select * from {dim_supplier} as supplier");
        var affected = new AffectedKeys("dim_supplier", "supplier_id", DSL.table("supplier_keys"), false);

        assertThat(runOnLoad(check, affected).orElseThrow().sample())
                .containsExactlyInAnyOrder("supplier_id=7, version=1", "supplier_id=7, version=2");
    }

    @Test
    void firstBatchExcludesTheUnknownMember() {
        transaction.execute("""
                update etl.batch set status = 'pending';
                insert into dw.dim_customer (customer_id) values (7);
                create temporary table customer_keys (customer_id) as values (7)""");
        Check check = parseCheck("warn", 0, "select customer_id from {dim_customer} as customer");
        var affected = new AffectedKeys("dim_customer", "customer_id", DSL.table("customer_keys"), false);

        assertThat(runOnLoad(check, affected).orElseThrow().sample()).containsExactly("customer_id=7");
    }

    @Test
    void stagedPlaceholderReadsOnlyTheBatch() {
        stagePayments(1, 1, 3);
        Check check = parseCheck("warn", 0, "select payment_id, {since} as since from {staged_payment} as payment");
        assertThat(runOnLoad(check)).isEmpty();

        stagePayments(2, 4, 4);
        insertPaymentLoad(2, 1);

        assertThat(runOnLoad(check).orElseThrow().sample()).containsExactly("payment_id=4, since=2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            warn  | false |  5000 | min=1, count=5000  | Custom rows.
            warn  | false |  5001 | min=2, count=5000  | Custom rows. The newest 5,000 were checked; `dvdw check` reads all.
            block | false |  5001 | min=1, count=5001  | Custom rows.
            warn  | true  | 20001 | min=2, count=20000 | Custom rows. The newest 20,000 were checked; `dvdw check` reads all.
            """)
    void newestPlaceholderSamplesALargeBatchOnlyInAWarning(
            String severity, boolean isFullRefresh, int rowCount, String expectedRow, String expectedMessage) {
        insertPayments(2, 4, rowCount);
        Check check = parseCheck(severity, 0, "select min(payment_id), count(*) from {newest_fact_payment} as payment");

        CheckResult result =
                runOnLoad(check, createPaymentKeys("true", isFullRefresh)).orElseThrow();

        assertThat(result.sample()).containsExactly(expectedRow);
        assertThat(result.message()).isEqualTo(expectedMessage);
    }

    @Test
    void misspelledTableIsAnErrorAndNotAnEmptyTable() {
        Check check = parseCheck("block", 0, "select amount from {fact_paymnt} as payment");

        assertThat(catchUsageError(() -> runOnLoad(check))).hasMessageContainingAll("custom.sql", "fact_paymnt");
    }

    private AffectedKeys createPaymentKeys(String condition, boolean isFullRefresh) {
        transaction.execute(
                "create temporary table payment_keys as select payment_id from dw.fact_payment where " + condition);
        return new AffectedKeys("fact_payment", "payment_id", DSL.table("payment_keys"), isFullRefresh);
    }

    /** Empty if the check was skipped. */
    private Optional<CheckResult> runOnLoad(Check check, AffectedKeys... affectedKeys) {
        CheckScope scope = CheckScope.ofLoad(transaction, 2, List.of(affectedKeys), createRegistry(check));
        return createRunner(scope, check).runChecks(Set.of()).results().stream().findAny();
    }
}
