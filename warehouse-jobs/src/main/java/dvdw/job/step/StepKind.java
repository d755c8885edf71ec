package dvdw.job.step;

import dvdw.settings.Setting;

/** A kind of step, such as {@code load}. A jar adds one as a {@link java.util.ServiceLoader} provider. */
public interface StepKind {
    /** The key that selects it in a job file. */
    String name();

    /**
     * Parses the value of that key before the job runs; {@code definition.createError} reports an error. Read a
     * setting's value when the step runs: only then does it contain the current values of the variables.
     */
    Step read(Setting definition);
}
