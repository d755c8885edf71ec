@import static dvdw.console.view.ValueFormatter.formatCount
@import static dvdw.console.view.ValueFormatter.formatDuration
@import static dvdw.console.view.ValueFormatter.formatRunTitle
@import static dvdw.console.view.ValueFormatter.formatTimestamp
@import dvdw.api.status.JobRunDetails
@import dvdw.console.graph.JobGraphBuilder
@import dvdw.console.view.DisplayStatus
@import dvdw.console.view.Links
@import java.time.ZoneId
@param JobRunDetails page
@param ZoneId zone
!{var run = page.run();}
@template.console.layout(tab = "Runs", overline = "Job", title = formatRunTitle(run), header = @`
  @template.console.runHeader(run = run, zone = zone)
`, main = @`
  @if(run.message() != null)
    <p class="message alert">${run.message()}</p>
  @endif
  <section class="panel">
    <h3>Steps</h3>
    <p class="caption">Bold arrows are the hops that this run followed. Failure hops are below the row.</p>
    @template.console.graph(graph = JobGraphBuilder.buildGraph(page))
  </section>
  <section class="panel">
    <h3>Attempts</h3>
    <p class="caption">In order, with each retry and each item of a loop.</p>
    <div class="scroll"><table id="attempts">
      <thead><tr><th>Step</th><th class="n">Attempt</th><th>Status</th><th>Started</th><th class="n">Duration</th><th class="n">In</th><th class="n">Out</th><th class="n">Rejected</th><th>Error</th></tr></thead>
      <tbody>
      @for(var stepRun : page.attempts().rows())
        <tr>
          <td><a href="${Links.toChildRun(stepRun.calledJobRunId(), stepRun.batchId())}">${stepRun.step()}</a> <small>${stepRun.item()}</small></td>
          <td class="n">${stepRun.attempt()}</td>
          <td>@template.console.statusBadge(status = DisplayStatus.of(stepRun.status()))</td>
          <td class="nowrap">${formatTimestamp(stepRun.startedAt(), zone)}</td>
          <td class="n">${formatDuration(stepRun.metrics().duration())}</td>
          <td class="n">${formatCount(stepRun.metrics().rowsIn())}</td>
          <td class="n">${formatCount(stepRun.metrics().rowsOut())}</td>
          <td class="n">${formatCount(stepRun.metrics().rowsRejected())}</td>
          <td class="message">${stepRun.error()}</td>
        </tr>
      @endfor
      </tbody>
    </table></div>
    @template.console.pager(page = page.attempts(), baseUrl = Links.toRun(run))
  </section>
`)
