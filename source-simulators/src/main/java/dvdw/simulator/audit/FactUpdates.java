package dvdw.simulator.audit;

import dvdw.simulator.model.SourceRecord;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * The facts of one table that were not emitted exactly once and in id order: updated, late or deleted. A first pass
 * over the scenario collects them, so that a second can stream each fact's final state in order, in little memory.
 */
final class FactUpdates {
    private final NavigableMap<Integer, Optional<SourceRecord>> finalStates = new TreeMap<>();
    private int maxCollectedId;
    private int maxReplayedId;

    void putFact(SourceRecord fact) {
        if (fact.id() > maxCollectedId) {
            maxCollectedId = fact.id();
        } else {
            finalStates.put(fact.id(), Optional.of(fact));
        }
    }

    void removeFact(SourceRecord fact) {
        finalStates.put(fact.id(), Optional.empty());
    }

    /** Takes a fact of the second pass, and emits the final states of all facts up to its id. */
    void replayFact(SourceRecord fact, Consumer<SourceRecord> consumer) {
        if (fact.id() > maxReplayedId) {
            maxReplayedId = fact.id();
            finalStates.putIfAbsent(fact.id(), Optional.of(fact));
            while (!finalStates.isEmpty() && finalStates.firstKey() <= fact.id()) {
                finalStates.pollFirstEntry().getValue().ifPresent(consumer);
            }
        }
    }
}
