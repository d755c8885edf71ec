@import dvdw.api.snapshot.PublishedSnapshot
@import dvdw.console.page.ReportSelection
@param PublishedSnapshot snapshot
@param ReportSelection selection
@template.console.layout(tab = "Report", overline = "Owner's report", title = "Computing the report…", header = @`
  <p class="subtitle">This report has not been computed since the last load. The page reloads until it is ready.</p>
  @template.console.reportFilter(snapshot = snapshot, selection = selection)
`, main = @`<section><div class="progress-bar" role="progressbar" aria-label="Computing the report"></div></section>`)
