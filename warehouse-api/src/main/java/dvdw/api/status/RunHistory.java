package dvdw.api.status;

import dvdw.api.paging.PagedResult;
import java.util.Optional;

/** A page of batches and job runs, newest first, and the batch that readers see. */
public record RunHistory(PagedResult<RunSummary> runs, Optional<BatchSummary> lastPublishedBatch) {}
