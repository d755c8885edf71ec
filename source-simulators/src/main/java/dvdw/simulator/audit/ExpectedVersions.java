package dvdw.simulator.audit;

import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The expected versions of one Type 2 dimension. */
final class ExpectedVersions {
    private static final long BEGINNING_OF_TIME = Long.MIN_VALUE;
    private static final LocalDateTime FIRST_EFFECTIVE = LocalDateTime.of(1900, 1, 1, 0, 0);
    private static final LocalDateTime LAST_EXPIRY = LocalDateTime.of(9999, 12, 31, 0, 0);

    private final SortedRowComparator comparator;
    private final Map<Integer, long[]> startsByMember = new HashMap<>();

    ExpectedVersions(SortedRowComparator comparator) {
        this.comparator = comparator;
    }

    /**
     * Splits a member's history into versions and compares them. Members must be passed in id order.
     *
     * @param timestamps when an attribute may have changed
     * @param valuesAt the member's attribute values at a timestamp
     */
    void expectMember(int id, Collection<Long> timestamps, LongFunction<List<@Nullable Object>> valuesAt) {
        List<Long> starts = new ArrayList<>(List.of(BEGINNING_OF_TIME));
        List<List<@Nullable Object>> values = new ArrayList<>(List.of(valuesAt.apply(BEGINNING_OF_TIME)));
        for (long timestamp : new TreeSet<>(timestamps)) {
            List<@Nullable Object> currentValues = valuesAt.apply(timestamp);
            if (!currentValues.equals(values.getLast())) {
                starts.add(timestamp);
                values.add(currentValues);
            }
        }
        for (int version = 1; version <= starts.size(); version++) {
            boolean isCurrent = version == starts.size();
            List<@Nullable Object> row = new ArrayList<>(SourceRecord.of(
                    id,
                    version,
                    version == 1 ? FIRST_EFFECTIVE : SimulationCalendar.toDateTime(starts.get(version - 1)),
                    isCurrent ? LAST_EXPIRY : SimulationCalendar.toDateTime(starts.get(version)),
                    isCurrent,
                    false,
                    false));
            row.addAll(values.get(version - 1));
            comparator.expectRow(row);
        }
        startsByMember.put(id, starts.stream().mapToLong(Long::longValue).toArray());
    }

    /** The number of the member's version that was effective at {@code timestamp}. */
    int getVersionAt(int id, long timestamp) {
        int index = Arrays.binarySearch(Objects.requireNonNull(startsByMember.get(id)), timestamp);
        return index >= 0 ? index + 1 : -index - 1;
    }
}
