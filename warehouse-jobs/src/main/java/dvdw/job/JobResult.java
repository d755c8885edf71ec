package dvdw.job;

import dvdw.warehouse.Failure;
import java.util.Map;
import java.util.Optional;

/**
 * The result of a job run.
 *
 * @param variables the values at the end of the run
 */
public record JobResult(int runId, Optional<Failure> failure, Map<String, String> variables) {
    public boolean succeeded() {
        return failure.isEmpty();
    }

    /** Omits the variables, which may contain secrets. */
    @Override
    public String toString() {
        return "Run " + runId
                + failure.map(reason -> " failed: " + reason.getMessage()).orElse(" succeeded");
    }
}
