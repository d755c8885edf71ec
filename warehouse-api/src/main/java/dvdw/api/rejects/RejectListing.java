package dvdw.api.rejects;

import dvdw.api.paging.PagedResult;
import java.util.Map;

/**
 * One page of error log entries, with the totals of the same snapshot.
 *
 * @param entryCountsByTable in the order of the table names; ignores the filter's table
 */
public record RejectListing(PagedResult<RejectEntry> entries, Map<String, Long> entryCountsByTable) {
    public long sumEntryCounts() {
        return entryCountsByTable.values().stream().mapToLong(Long::longValue).sum();
    }
}
