package dvdw.console.page;

import dvdw.api.status.BatchSummary;
import dvdw.api.status.QualityHistory;
import dvdw.api.status.RunStatus;
import dvdw.api.status.StoredCheckResult;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Check results and rejected row counts of the most recent batches.
 *
 * @param batches oldest first
 * @param trends the checks with failed rows come first
 * @param latestResults of the newest batch that reached its check step
 */
public record QualityPage(
        List<BatchSummary> batches,
        List<CheckTrend> trends,
        List<StoredCheckResult> latestResults,
        long openRejectCount) {
    /** One check's results. A batch that affected none of the check's tables has no entry. */
    public record CheckTrend(String check, String qualityDimension, Map<Integer, StoredCheckResult> resultsByBatchId) {
        public long getMaxFailedRowCount() {
            return resultsByBatchId.values().stream()
                    .mapToLong(StoredCheckResult::failedRowCount)
                    .max()
                    .orElse(0);
        }
    }

    public static QualityPage of(QualityHistory history) {
        List<StoredCheckResult> results = history.checkResults();
        Map<String, CheckTrend> trends = new LinkedHashMap<>();
        for (StoredCheckResult result : results) {
            trends.computeIfAbsent(
                            result.check(), check -> new CheckTrend(check, result.qualityDimension(), new HashMap<>()))
                    .resultsByBatchId()
                    .put(result.batchId(), result);
        }
        int latestBatchId =
                results.stream().mapToInt(StoredCheckResult::batchId).max().orElse(0);
        return new QualityPage(
                history.batches().reversed(),
                trends.values().stream()
                        .sorted(Comparator.comparing(trend -> trend.getMaxFailedRowCount() == 0))
                        .toList(),
                results.stream()
                        .filter(result -> result.batchId() == latestBatchId)
                        .toList(),
                history.openRejectCount());
    }

    public long getMaxRejectedRowCount() {
        return batches.stream()
                .mapToLong(batch -> Objects.requireNonNullElse(batch.rowCounts().rejected(), 0L))
                .max()
                .orElse(0);
    }

    public long countBatches(RunStatus status) {
        return batches.stream().filter(batch -> batch.status() == status).count();
    }
}
