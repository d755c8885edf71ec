package dvdw.quality;

import static dvdw.schema.etl.Tables.QUALITY_RESULT;
import static java.util.stream.Collectors.joining;

import dvdw.quality.CheckResult.Outcome;
import java.util.List;
import org.jooq.DSLContext;

/** The results of the checks that ran. */
public record CheckSummary(List<CheckResult> results) {
    public List<String> listBlockingChecks() {
        return results.stream()
                .filter(result -> result.outcome() == Outcome.BLOCKED)
                .map(result -> result.check().name())
                .toList();
    }

    /** Each blocking check, with its sample rows and advice. */
    public String formatBlockingResults() {
        return results.stream()
                .filter(result -> result.outcome() == Outcome.BLOCKED)
                .map(result -> result.formatDetails(CheckRunner.MAX_SAMPLE_ROWS))
                .collect(joining("\n"));
    }

    /** Each warning and each accepted check, with one sample row. */
    public List<String> listWarnings() {
        return results.stream()
                .filter(result -> result.outcome() == Outcome.WARNED || result.outcome() == Outcome.ACCEPTED)
                .map(result -> result.formatDetails(1))
                .toList();
    }

    /** Stores the results. {@code sql} must be outside the batch's transaction, so that a refused batch keeps them. */
    public void save(DSLContext sql, int batchId) {
        if (results.isEmpty()) {
            return;
        }
        var insert = sql.insertQuery(QUALITY_RESULT);
        for (CheckResult result : results) {
            Check check = result.check();
            insert.newRecord();
            insert.addValue(QUALITY_RESULT.BATCH_ID, batchId);
            insert.addValue(QUALITY_RESULT.CHECK_NAME, check.name());
            insert.addValue(QUALITY_RESULT.DIMENSION, CheckResult.formatOutcome(check.dimension()));
            insert.addValue(QUALITY_RESULT.SEVERITY, CheckResult.formatOutcome(check.severity()));
            insert.addValue(QUALITY_RESULT.OUTCOME, CheckResult.formatOutcome(result.outcome()));
            insert.addValue(QUALITY_RESULT.OFFENDING_ROWS, result.failedRowCount());
            insert.addValue(QUALITY_RESULT.MESSAGE, result.message());
            insert.addValue(QUALITY_RESULT.ADVICE, check.advice());
            insert.addValue(QUALITY_RESULT.SAMPLE, result.sample().toArray(String[]::new));
            insert.addValue(QUALITY_RESULT.MILLISECONDS, result.duration().toMillis());
        }
        insert.execute();
    }
}
