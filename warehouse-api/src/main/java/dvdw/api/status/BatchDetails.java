package dvdw.api.status;

import dvdw.load.plan.LoadPlan;
import java.util.List;

/**
 * A batch with its steps and check results.
 *
 * @param plan this release's plan for the source tables that the batch has started to read
 * @param stepRuns in order of completion; a batch of an older release may have steps that {@code plan} lacks
 */
public record BatchDetails(
        BatchSummary batch, LoadPlan plan, List<StepRun> stepRuns, List<StoredCheckResult> checkResults) {}
