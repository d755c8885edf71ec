package dvdw.api.status;

import dvdw.api.paging.PagedResult;
import java.util.List;

/**
 * A job run with its steps and a page of their attempts.
 *
 * @param steps in the order of the job's definition, including those that did not run
 */
public record JobRunDetails(JobRunSummary run, List<JobStepSummary> steps, PagedResult<StepRun> attempts) {}
