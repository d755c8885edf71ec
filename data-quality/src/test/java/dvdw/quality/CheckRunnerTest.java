package dvdw.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dvdw.quality.CheckResult.Outcome;
import dvdw.warehouse.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckRunnerTest extends CheckTestBase {
    private static final String SEVEN_ROWS = "select id from generate_series(1, 7) as id";

    @Test
    void blockingCheckReportsItsRowCountFiveSampleRowsAndAdvice() {
        CheckSummary summary = runChecks(parseCheck("block", 0, SEVEN_ROWS), Set.of());

        assertThat(summary.listBlockingChecks()).containsExactly("custom");
        assertThat(summary.listWarnings()).isEmpty();
        assertThat(summary.formatBlockingResults()).isEqualTo("""
                Blocked (custom): Custom rows. Found 7, such as:
                    id=1
                    id=2
                    id=3
                    id=4
                    id=5
                  Call the manager.""");
    }

    @ParameterizedTest
    @CsvSource({"warn, other, Warning", "warn, custom, Warning", "block, custom, Accepted"})
    void warningOrAcceptedCheckDoesNotBlock(String severity, String acceptedCheck, String label) {
        CheckSummary summary = runChecks(parseCheck(severity, 0, SEVEN_ROWS), Set.of(acceptedCheck));

        assertThat(summary.listBlockingChecks()).isEmpty();
        assertThat(summary.listWarnings())
                .containsExactly(label + " (custom): Custom rows. Found 7, such as:\n    id=1\n  Call the manager.");
    }

    @Test
    void acceptingOneCheckDoesNotAcceptAnother() {
        assertThat(runChecks(parseCheck("block", 0, SEVEN_ROWS), Set.of("other"))
                        .listBlockingChecks())
                .containsExactly("custom");
    }

    @Test
    void disabledCheckIsNotRun() {
        assertThat(runChecks(parseCheck("off", 0, "select 1 / 0"), Set.of()).results())
                .isEmpty();
    }

    @Test
    void thresholdIsTheMaximumRowCountOfAQueryWithoutThePlaceholder() {
        assertThat(runOnWarehouse(parseCheck("block", 7, SEVEN_ROWS)).outcome()).isEqualTo(Outcome.PASSED);
        assertThat(runOnWarehouse(parseCheck("block", 6, SEVEN_ROWS)).outcome()).isEqualTo(Outcome.BLOCKED);
    }

    @Test
    void queryWithTheThresholdPlaceholderFailsOnOneRow() {
        CheckResult result = runOnWarehouse(parseCheck("block", 6, SEVEN_ROWS + " where id > {threshold}"));

        assertThat(result.outcome()).isEqualTo(Outcome.BLOCKED);
        assertThat(result.sample()).containsExactly("id=7");
    }

    @Test
    void savedAcceptanceCountsOnlyOnceItsBatchIsPublished() {
        insertBatch(1, "pending");
        runChecks(parseCheck("block", 0, "select 1 as id"), Set.of("custom")).save(transaction, 1);
        CheckRunner runner = createRunner(CheckScope.ofWarehouse());

        assertThat(fetchValues("""
                        select concat_ws(' | ', check_name, dimension, severity, outcome, offending_rows, sample)
                        from etl.quality_result""")).containsExactly("custom | accuracy | block | accepted | 1 | {id=1}");
        assertThat(runner.findAcceptedChecks()).isEmpty();

        transaction.execute("update etl.batch set status = 'published'");
        assertThat(runner.findAcceptedChecks()).containsExactly("custom");
    }

    @Test
    void listFailedRowsIsNotLimitedToTheSample() {
        List<Integer> ids = new ArrayList<>();

        createRunner(CheckScope.ofWarehouse()).listFailedRows(parseCheck("warn", 0, SEVEN_ROWS), rows -> {
            while (rows.next()) {
                ids.add(rows.getInt("id"));
            }
        });

        assertThat(ids).containsExactly(1, 2, 3, 4, 5, 6, 7);
    }

    @Test
    void sampleTruncatesLongValuesAndReplacesControlCharacters() {
        Check check = parseCheck("warn", 0, "select repeat('x', 121) as title, E'a\\n\\033b' as note");

        assertThat(runOnWarehouse(check).sample()).containsExactly("title=" + "x".repeat(120) + "..., note=a  b");
    }

    @Test
    void valuePlaceholdersDescribeTheLastPublishedLoad() {
        insertBatch(1, "published");
        insertBatch(2, "published");
        insertBatch(3, "pending");
        transaction.execute("update etl.batch set as_of = timestamptz '2024-01-01' + batch_id * interval '1 day'");

        Check check = parseCheck("warn", 0, """
                select {batch} as batch, {since} as since, {as_of}::date as as_of, {previous_as_of}::date as previous,
                    {now} = '2025-06-01 02:00Z' as is_now, {is_blocking} as is_blocking, '{rent}'::text[] as types""");

        assertThat(runOnWarehouse(check).sample())
                .containsExactly("batch=2, since=0, as_of=2024-01-03, previous=2024-01-02, is_now=t, is_blocking=f,"
                        + " types={rent}");
    }

    @Test
    void sourceNameIsQuotedAsALiteral() {
        CheckRegistry checks = createRegistry(parseCheck("warn", 0, "select * from {rhythms} as source"));
        var runner = new CheckRunner(
                transaction, checks, CheckScope.ofWarehouse(), NOW, Map.of("Ann's $1 {now}", Duration.ofHours(2)));

        assertThat(runner.runChecks(Set.of()).results().getFirst().sample())
                .containsExactly("source_name=Ann's $1 {now}, every=02:00:00");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select etl.delete_payments()",
                "delete from dw.fact_payment returning payment_id",
                "select 1; delete from dw.fact_payment",
                "select 1) select 1; commit; with failed_row as (select 1"
            })
    void checkCannotWrite(String query) {

        transaction.execute(
                "create function etl.delete_payments() returns void language sql as 'delete from dw.fact_payment'");
        transaction.execute("savepoint before_check");

        assertThat(catchUsageError(() -> runOnWarehouse(parseCheck("block", 0, query))))
                .hasMessageContaining("custom.sql");

        // A commit would have released the savepoint.
        assertThatNoException().isThrownBy(() -> transaction.execute("rollback to savepoint before_check"));
    }

    @Test
    void transactionIsWritableAgainAfterTheChecks() {
        Check check = parseCheck("warn", 0, "select current_setting('transaction_read_only') as is_read_only");

        assertThat(runOnWarehouse(check).sample()).containsExactly("is_read_only=on");
        assertThat(fetchValues("show transaction_read_only")).containsExactly("off");
    }

    @Test
    void invalidQueryIsAUsageErrorThatNamesTheFileAndTheSetting() {
        Check check = parseCheck("warn", 0, "select amuont from dw.fact_payment");

        assertThat(catchUsageError(() -> runOnWarehouse(check)))
                .hasMessageContainingAll("custom.sql", "amuont", "checks.custom.severity")
                .hasMessageNotContaining("Position");
    }

    @Test
    void statementTimeoutIsATransientError() {
        CheckRunner runner = createRunner(CheckScope.ofWarehouse(), parseCheck("warn", 0, "select pg_sleep(60)"));
        transaction.execute("set local statement_timeout = '500ms'");

        assertThatExceptionOfType(Failure.class)
                .isThrownBy(() -> runner.runChecks(Set.of()))
                .withMessageContaining("custom.sql could not be run")
                .extracting(Failure::kind)
                .isEqualTo(Failure.Kind.FAILED);
    }

    @Test
    void everyBuiltInCheckPassesOnAnEmptyWarehouse() {
        var runner = new CheckRunner(transaction, CheckRegistry.BUILT_IN, CheckScope.ofWarehouse(), NOW, Map.of());

        assertThat(runner.runChecks(Set.of()).results())
                .hasSameSizeAs(CheckRegistry.BUILT_IN.all())
                .extracting(CheckResult::outcome)
                .containsOnly(Outcome.PASSED);
    }

    private CheckSummary runChecks(Check check, Set<String> acceptedChecks) {
        return createRunner(CheckScope.ofWarehouse(), check).runChecks(acceptedChecks);
    }
}
