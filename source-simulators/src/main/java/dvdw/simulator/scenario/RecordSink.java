package dvdw.simulator.scenario;

import dvdw.simulator.model.SourceRecord;

/** Receives the rows that a step emits, in publication order. */
public interface RecordSink {
    /** A new row, or a new state of an existing one. */
    void putRow(SourceRecord row);

    /** A hard delete, which only a database supports. */
    default void removeRow(SourceRecord row) {}
}
