package dvdw.simulator.output;

import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.scenario.RecordSink;
import java.io.IOException;
import java.sql.SQLException;

/** Writes one step to a source system. It is idempotent, so rewriting a step recovers from a crash. */
public interface StepWriter extends RecordSink, AutoCloseable {
    /** Receives a replayed row of an earlier step, for a system that writes full exports. */
    default void replayRow(SourceRecord row) {}

    /** Completes the step. */
    default void finish() throws IOException, SQLException {}

    @Override
    default void close() throws IOException, SQLException {}
}
