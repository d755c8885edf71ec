@import static dvdw.console.view.ValueFormatter.formatDuration
@import static dvdw.console.view.ValueFormatter.formatTimestamp
@import dvdw.api.status.JobRunSummary
@import dvdw.api.status.RunSummary
@import dvdw.console.view.DisplayStatus
@import dvdw.console.view.Links
@import java.time.ZoneId
@param RunSummary run
@param ZoneId zone
<p class="subtitle">
  @template.console.statusBadge(status = DisplayStatus.of(run.status()))
  Started ${formatTimestamp(run.startedAt(), zone)} (${zone.getId()})
  @if(run.parentJobRunId() != null)
    by <a href="${Links.toJobRun(run.parentJobRunId())}">job run ${run.parentJobRunId()}</a>
  @endif
  @if(run instanceof JobRunSummary && run.duration() != null)
    <span class="nowrap">· ${formatDuration(run.duration())}</span>
  @endif
</p>
