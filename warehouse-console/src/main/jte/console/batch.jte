@import static dvdw.console.view.ValueFormatter.formatConstant
@import static dvdw.console.view.ValueFormatter.formatRunTitle
@import dvdw.api.status.BatchDetails
@import dvdw.console.graph.LoadGraphBuilder
@import java.time.ZoneId
@param BatchDetails page
@param ZoneId zone
!{var batch = page.batch();}
@template.console.layout(tab = "Runs", overline = formatConstant(batch.kind()), title = formatRunTitle(batch), header = @`
  @template.console.runHeader(run = batch, zone = zone)
  @template.console.batchMetrics(batch = batch)
`, main = @`
  @if(batch.message() != null)
    <p class="message alert">${batch.message()}</p>
  @endif
  <section class="panel">
    <h3>Steps</h3>
    <p class="caption">Rows in → rows out. The input of a dimension, bridge or fact is the keys that the batch affected. Readers see the changes only when the batch is published.</p>
    @template.console.graph(graph = LoadGraphBuilder.buildGraph(page))
  </section>
  @template.console.checkResults(results = page.checkResults())
`)
