package dvdw.api.status;

import dvdw.api.rejects.OpenRejectCount;
import java.util.List;

/**
 * The most recent load metadata. Batches and job runs are listed newest first.
 *
 * @param slowestSteps of the last batch
 * @param lastJobAttempts of the last job run that no other job started
 */
public record StatusOverview(
        List<BatchSummary> batches,
        List<OpenRejectCount> openRejectCounts,
        List<Watermark> watermarks,
        List<StepRun> slowestSteps,
        List<JobRunSummary> jobRuns,
        List<StepRun> lastJobAttempts) {}
