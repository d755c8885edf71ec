package dvdw.load;

import dvdw.warehouse.Remedy;
import java.util.Optional;

/** Receives a load's progress events. It may be called from several threads. */
public interface LoadListener {
    LoadListener SILENT = new LoadListener() {};

    /** Another writer holds the load lock, and this load waits for it. */
    default void onLockWait() {}

    /** A source table is locked. The message names the table and the timeout. */
    default void onSourceWait(String message) {}

    default void onStepStart(String step) {}

    /** {@code rows} more rows have been read. */
    default void onRowsRead(int rows) {}

    /** The caller's syntax for a remedy's parameter, with which a failed batch's message is stored. */
    default Optional<String> formatRemedy(Remedy remedy) {
        return Optional.empty();
    }
}
