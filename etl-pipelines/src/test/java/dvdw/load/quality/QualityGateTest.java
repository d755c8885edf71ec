package dvdw.load.quality;

import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.FailureAssertions.catchFailure;
import static dvdw.load.FailureAssertions.catchRefusal;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.warehouse.Failure.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.quality.CheckResult;
import dvdw.warehouse.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The effect of check results on a batch, and custom checks and settings in a load. */
class QualityGateTest extends QualityCheckTestBase {
    private static final SourceRowBuilder VALID = payment(1, "2024-01-15", "2.99");
    private static final List<SourceRowBuilder> ZERO_PAYMENTS = createRows(2, 20, id -> payment(id, "2024-01-16", "0"));
    private static final String HEADER = """
            -- Large payments.
            -- dimension: accuracy
            -- severity: block
            -- advice: Ask the manager.
            """;

    @Test
    void blockedBatchStoresOnlyItsCheckResults() {
        fixture.load(VALID);
        List<String> watermarks = fixture.fetchRows("select * from etl.watermark");

        assertRefusedWithRemedy(
                () -> fixture.load(ZERO_PAYMENTS),
                Parameter.ACCEPTED_CHECKS,
                "zero_amounts",
                "Batch 2 failed zero_amounts, so nothing was published",
                "first_day=2024-01-16, last_day=2024-01-16, payments=20");
        assertThat(fetchCheckResult("outcome", "zero_amounts")).containsExactly("blocked");
        assertThat(fixture.fetchRows("select * from etl.watermark")).isEqualTo(watermarks);

        fixture.load(payment(30, "2024-01-17", "3.99"));
        fixture.createLoader().rebuild();
        assertThat(fixture.fetchRows("select payment_id from dw.fact_payment order by 1"))
                .containsExactly("1", "30");
    }

    @Test
    void acceptanceIsRecordedAndAppliesOnlyToThatBatch() {
        fixture.writeExport(ZERO_PAYMENTS);
        assertThat(catchFailure(USAGE, () -> fixture.loadSources(request -> request.accepting("zeros"))))
                .hasMessageContainingAll("no check \"zeros\"", "zero_amounts");

        LoadResult result = fixture.loadSources(request -> request.accepting("zero_amounts"));
        assertThat(result.warnings()).anyMatch(warning -> warning.startsWith("Accepted (zero_amounts)"));
        assertThat(fetchCheckResult("outcome", "zero_amounts")).containsExactly("accepted");

        fixture.createLoader().rebuild();
        assertThat(runOnWarehouse("zero_amounts").outcome()).isEqualTo(CheckResult.Outcome.ACCEPTED);
        fixture.load(payment(30, "2024-01-17", "3.99"));
        catchRefusal(() -> fixture.load(createRows(40, 20, id -> payment(id, "2024-01-18", "0"))));
    }

    @Test
    void settingsChangeSeverityAndThreshold() {
        fixture.writeSettings("checks: {zero_amounts: {threshold: 21}, amount_bounds: {severity: off}}");
        fixture.load(ZERO_PAYMENTS);
        assertCheckPassed("zero_amounts");
        assertThat(fetchCheckResult("outcome", "amount_bounds")).isEmpty();

        fixture.writeSettings("checks: {amount_bounds: {severity: block}}");
        assertThat(catchRefusal(() -> fixture.load(payment(30, "2024-01-17", "0"))))
                .hasMessageContaining("amount_bounds");
    }

    @Test
    void firstLoadChecksItsMembersButNotTheUnknownMember() throws IOException {
        writeCustomCheck(HEADER + "select customer_key > 0 as is_real from {dim_customer} as customer");

        assertThat(catchRefusal(() -> fixture.load(VALID)))
                .hasMessageContaining("is_real=t")
                .hasMessageNotContaining("is_real=f");
    }

    @Test
    void customCheckRunsWithByteOrderMarkCrlfAndTrailingSemicolon() throws IOException {
        writeCustomCheck(("\uFEFF" + HEADER + """
                        -- threshold: 1
                        select payment_id from {fact_payment} as payment
                        where amount > 50 and payment_type = any('{rent}') and '["a;"]'::jsonb ? 'a;'; -- done
                        """).replace("\n", "\r\n"));
        fixture.load(VALID, payment(2, "2024-01-15", "60"));
        assertThat(fetchCheckResult("outcome, offending_rows", "large")).containsExactly("passed | 1");

        assertThat(catchRefusal(() -> fixture.load(payment(3, "2024-01-15", "70"), payment(4, "2024-01-15", "80"))))
                .hasMessageContainingAll("Blocked (large): Large payments.", "payment_id=4", "Ask the manager.");
    }

    @Test
    void customCheckReadsOnlyTheRowsThatAnIncrementalLoadRecomputed() throws IOException {
        fixture.load(VALID);
        writeCustomCheck(HEADER.replace("block", "warn") + """
                select 'customer' as source, customer_id as id from {dim_customer} as customer
                union all select 'payment', payment_id from {fact_payment} as payment
                union all select distinct 'date', year from {dim_date} as date""");

        fixture.load(payment(2, "2023-12-31", "3.99").withCustomer(7));

        assertCheckFailed("large", "warned", "source=customer, id=7", "source=payment, id=2", "source=date, id=2023");
    }

    @Test
    void nullShareRaisedToBlockReadsTheWholeBatch() {
        fixture.writeSettings("checks: {null_share: {severity: block}}");
        fixture.load(createRows(1, 100, id -> payment(id, "2024-01-15", "2.99").with("payment_method", "cash")));

        catchRefusal(() -> fixture.load(createRows(
                101, 400, id -> payment(id, "2024-01-16", "2.99").with("payment_method", id <= 200 ? "cash" : ""))));

        assertCheckFailed(
                "null_share",
                "blocked",
                "table_name=payment, column_name=payment_method, percent_empty_before=0, percent_empty_now=75");
    }

    @Test
    void checkCannotWriteInTheLoadTransaction() throws IOException {
        fixture.load(VALID);
        fixture.warehouse()
                .dslContext()
                .execute(
                        "create function etl.delete_payments() returns void language sql as 'delete from dw.fact_payment'");
        writeCustomCheck(HEADER + "select etl.delete_payments()");

        assertThat(catchFailure(USAGE, () -> fixture.load(payment(2, "2024-01-16", "3.99"))))
                .hasMessageContaining("large.sql");

        assertThat(fixture.fetchRows("select payment_id from dw.fact_payment")).containsExactly("1");
    }

    private void writeCustomCheck(String text) throws IOException {
        Files.writeString(
                Files.createDirectories(fixture.home().directory().resolve("checks"))
                        .resolve("large.sql"),
                text);
    }
}
