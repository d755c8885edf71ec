package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.time.Clock;

/** The resources and variables available to a running step. */
public interface StepContext {
    Warehouse warehouse();

    Home home();

    /** The home's {@code dvdw.yaml}. */
    Setting settings();

    Clock clock();

    String variable(String name);

    void set(String name, String value);

    /** Writes {@code message} to the progress output and the log, with secrets redacted. */
    void say(String message);

    /** Links this attempt's record to the batch that it started. */
    void recordBatchId(int batchId);

    /** Throws if the step was cancelled or has timed out. Long work that ignores interrupts should call this regularly. */
    void throwIfCancelled();
}
