@import static dvdw.console.view.ValueFormatter.formatCount
@import static dvdw.console.view.ValueFormatter.formatDuration
@import dvdw.api.status.BatchSummary
@param BatchSummary batch
<dl class="kpis">
  @template.console.metric(label = "Rows read", value = formatCount(batch.rowCounts().read()))
  @template.console.metric(label = "Loaded", value = formatCount(batch.rowCounts().loaded()))
  @template.console.metric(label = "Rejected", value = formatCount(batch.rowCounts().rejected()))
  @template.console.metric(label = "Duration", value = formatDuration(batch.duration()))
</dl>
