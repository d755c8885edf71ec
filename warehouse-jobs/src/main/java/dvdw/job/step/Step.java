package dvdw.job.step;

import dvdw.settings.Setting;
import java.util.Set;

/** The action of one step. It may run several times: once per {@code for_each} item, and on each retry. */
@FunctionalInterface
public interface Step {
    /**
     * The kind of a {@code Failure} and the SQLSTATE of an {@code SQLException} determine whether the step is retried;
     * any other exception is retried. At the step's timeout its thread is interrupted.
     */
    Outcome run(StepContext context) throws Exception;

    /** Validates the sections of {@code dvdw.yaml} that the step uses, without contacting any external system. */
    default void validate(Setting settings) {}

    /** The variables that the step always sets on success. */
    default Set<String> sets() {
        return Set.of();
    }

    /** The variables that the step reads in addition to those that appear in the job file. */
    default Set<String> getRequiredVariables() {
        return Set.of();
    }
}
