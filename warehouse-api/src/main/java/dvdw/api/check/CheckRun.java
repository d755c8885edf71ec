package dvdw.api.check;

import dvdw.quality.CheckSummary;
import dvdw.warehouse.Failure;
import java.util.ArrayList;
import java.util.List;

/** The results of one run of checks, and whether the warehouse passed it. */
public record CheckRun(CheckSummary summary, boolean failsOnWarning) {
    /** Throws a refusal with the sample rows of each check that fails this run. */
    public void requirePassed() {
        List<String> errors = new ArrayList<>();
        List<String> blockingChecks = summary.listBlockingChecks();
        if (!blockingChecks.isEmpty()) {
            errors.add(summary.formatBlockingResults());
            errors.add("`dvdw check " + blockingChecks.getFirst() + "` lists every row.");
        }
        if (failsOnWarning) {
            errors.addAll(summary.listWarnings());
        }
        if (!errors.isEmpty()) {
            throw Failure.refused(String.join("\n", errors));
        }
    }
}
