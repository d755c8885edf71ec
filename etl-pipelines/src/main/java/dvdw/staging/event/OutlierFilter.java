package dvdw.staging.event;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Detects the few events that are far ahead of the rest, such as one with a wrong year. An event is an outlier if it
 * is one within its own table, or among all tables.
 */
public final class OutlierFilter {
    /** Shorter than a year, to detect a wrong year, and longer than any seasonal closure. */
    public static final Duration OUTLIER_GAP = Duration.ofDays(300);

    /** The gap that suffices where events are dense, to detect a wrong month. */
    public static final Duration DENSE_OUTLIER_GAP = Duration.ofDays(14);

    private static final int MAX_ISOLATED_COUNT = 10;

    /** Covers a POS terminal with the wrong year for a day. Outliers are also limited to a quarter of the events. */
    private static final int MAX_OUTLIER_COUNT = 50;

    /** Events are dense if this many distinct times are within a fifth of the gap. */
    private static final int DENSE_EVENT_COUNT = 20;

    private final Map<String, Instant> cutoffs = new HashMap<>();

    /** @param eventsByTable the newest event times of each table, in any order */
    OutlierFilter(Map<String, List<Instant>> eventsByTable) {
        findCutoff(eventsByTable.values().stream().flatMap(List::stream))
                .ifPresent(overallCutoff -> eventsByTable.forEach((table, events) -> findCutoff(events.stream())
                        .ifPresent(tableCutoff -> cutoffs.put(
                                table, tableCutoff.isBefore(overallCutoff) ? tableCutoff : overallCutoff))));
    }

    /** Any later event of the table is an outlier. */
    Instant getCutoff(String table) {
        return cutoffs.getOrDefault(table, Instant.MAX);
    }

    /** The newest event in {@code eventsByTable} that is not an outlier. */
    Optional<Instant> findNewest(Map<String, List<Instant>> eventsByTable) {
        return eventsByTable.entrySet().stream()
                .flatMap(table -> table.getValue().stream().filter(time -> !time.isAfter(getCutoff(table.getKey()))))
                .max(Comparator.naturalOrder());
    }

    private static Optional<Instant> findCutoff(Stream<Instant> events) {
        List<Instant> newestFirst = events.sorted(Comparator.reverseOrder()).toList();
        int outlierCount = Math.max(
                Math.min(MAX_ISOLATED_COUNT, (newestFirst.size() - 1) / 2),
                Math.min(MAX_OUTLIER_COUNT, newestFirst.size() / 4));
        while (outlierCount > 0 && !areOutliers(newestFirst, outlierCount)) {
            outlierCount--;
        }
        return newestFirst.stream().skip(outlierCount).findFirst();
    }

    private static boolean areOutliers(List<Instant> newestFirst, int count) {
        Instant newestOfRest = newestFirst.get(count);
        Duration gap = Duration.between(newestOfRest, newestFirst.get(count - 1));
        if (gap.compareTo(OUTLIER_GAP) > 0) {
            return true;
        }
        return gap.compareTo(DENSE_OUTLIER_GAP) > 0
                && count <= MAX_ISOLATED_COUNT
                && newestFirst.stream()
                        .skip(count)
                        .distinct()
                        .skip(DENSE_EVENT_COUNT)
                        .limit(1)
                        .anyMatch(newestOfRest.minus(gap.dividedBy(5))::isBefore);
    }
}
