package dvdw.api.status;

import java.util.List;

/**
 * The check results of the most recent batches.
 *
 * @param batches newest first
 * @param openRejectCount of all published batches, not only of these
 */
public record QualityHistory(List<BatchSummary> batches, List<StoredCheckResult> checkResults, long openRejectCount) {}
