package dvdw.api.status;

import dvdw.quality.CheckResult;
import java.util.List;

/** The result of one quality check on one batch, from {@code etl.quality_result}. */
public record StoredCheckResult(
        int batchId,
        String check,
        String qualityDimension,
        CheckResult.Outcome outcome,
        long failedRowCount,
        String message,
        String remediation,
        List<String> sampleRows) {
    public boolean isPassed() {
        return outcome == CheckResult.Outcome.PASSED;
    }
}
