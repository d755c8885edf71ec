package dvdw.api.snapshot;

/**
 * A cache key: equal versions produce equal reports.
 *
 * @param batchId the last published batch, or 0
 * @param analyticsSettings the thresholds as {@code name=value} pairs
 */
public record DataVersion(int batchId, String analyticsSettings, long dismissalCount) {}
