package dvdw.simulator.audit;

import dvdw.simulator.model.SourceRecord;
import java.util.Collection;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The states of one source row that a load could read. The first is effective from the beginning of time. */
final class RowHistory<R extends SourceRecord> {
    private final NavigableMap<Long, R> states = new TreeMap<>();
    private int lastStep;

    /** @param lastLoadedStep a state emitted after that step was overwritten before any load read it */
    void addState(R row, int step, int lastLoadedStep) {
        if (lastStep > lastLoadedStep) {
            states.pollLastEntry();
        }
        states.put(row.updatedAt(), row);
        lastStep = step;
    }

    R getStateAt(long timestamp) {
        Map.Entry<Long, R> state = states.floorEntry(timestamp);
        return (state == null ? states.firstEntry() : state).getValue();
    }

    R getLatestState() {
        return states.lastEntry().getValue();
    }

    Set<Long> getTimestamps() {
        return states.keySet();
    }

    Collection<R> getStates() {
        return states.values();
    }
}
