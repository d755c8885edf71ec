package dvdw.staging.change;

import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.Map;

/** The row counts and amounts of one table, summed over its exports. */
public final class StagingCounts {
    public enum Counter {
        /** Rows of an initial load that were moved from the change log to the landing table. */
        MOVED_TO_LANDING,
        /** Rows of a file that was read again, and that later exports had superseded. */
        DISCARDED,
        APPENDED,
        /** Rows that show a staged last_update to be wrong. */
        CORRECTS_UPDATE_TIME,
        /** Rows with an earlier last_update than their key's latest row, which were added to its history. */
        LATE,
        /** Rows of another store's export of the same day that would have replaced later values. */
        SKIPPED,
        CONFLICT,
        DELETED,
        PURGED,
        /** Missing rows that are retained for another reason than a purge. */
        RETAINED
    }

    private final Map<Counter, Long> rowCounts = new EnumMap<>(Counter.class);
    private final Map<Counter, BigDecimal> amounts = new EnumMap<>(Counter.class);

    public void add(Counter counter, long rowCount) {
        rowCounts.merge(counter, rowCount, Long::sum);
    }

    public void addAmount(Counter counter, BigDecimal amount) {
        amounts.merge(counter, amount, BigDecimal::add);
    }

    public long get(Counter counter) {
        return rowCounts.getOrDefault(counter, 0L);
    }

    public BigDecimal getAmount(Counter counter) {
        return amounts.getOrDefault(counter, BigDecimal.ZERO);
    }
}
