@import static dvdw.console.view.ValueFormatter.formatConstant
@import static dvdw.console.view.ValueFormatter.formatCount
@import static dvdw.console.view.ValueFormatter.formatDuration
@import static dvdw.console.view.ValueFormatter.formatRunTitle
@import static dvdw.console.view.ValueFormatter.formatTimestamp
@import dvdw.api.status.BatchSummary
@import dvdw.console.page.RunsPage
@import dvdw.console.view.DisplayStatus
@import dvdw.console.view.Links
@import java.time.ZoneId
@param RunsPage page
@param ZoneId zone
!{var history = page.history();}
@template.console.layout(tab = "Runs", overline = "Loads and jobs", title = "Runs", header = @`
  @if(history.lastPublishedBatch().isPresent())
    !{var batch = history.lastPublishedBatch().get();}
    <p class="subtitle">Readers see <a href="${Links.toRun(batch)}">batch ${batch.id()}</a>, started ${formatTimestamp(batch.startedAt(), zone)}. Times are in ${zone.getId()}.</p>
    @template.console.batchMetrics(batch = batch)
  @else
    <p class="subtitle">No batch has been published yet.</p>
  @endif
`, main = @`
  <section class="panel">
    <h3>History</h3>
    <p class="caption">Newest first. Open a run to see its steps.</p>
    @if(history.runs().rows().isEmpty())
      <p class="empty">No runs to show. <code>dvdw load</code> and <code>dvdw run</code> start them.</p>
    @else
      <div class="scroll"><table id="runs">
        <thead><tr><th>Run</th><th>Status</th><th>Started</th><th class="n">Duration</th><th></th><th class="n">Read</th><th class="n">Loaded</th><th class="n">Rejected</th><th>Message</th></tr></thead>
        <tbody>
        @for(var run : history.runs().rows())
          !{var status = DisplayStatus.of(run.status());}
          <tr>
            <td class="nowrap"><a href="${Links.toRun(run)}">${formatRunTitle(run)}</a> <small>${run instanceof BatchSummary batch ? formatConstant(batch.kind()) : "job"}</small></td>
            <td>@template.console.statusBadge(status = status)</td>
            <td class="nowrap">${formatTimestamp(run.startedAt(), zone)}</td>
            <td class="n">${formatDuration(run.duration())}</td>
            <td class="duration-bar"><i class="${status.getCssClass()}" style="width: ${page.getBarWidth(run)}"></i></td>
            @if(run instanceof BatchSummary batch)
              <td class="n">${formatCount(batch.rowCounts().read())}</td>
              <td class="n">${formatCount(batch.rowCounts().loaded())}</td>
              <td class="n">${formatCount(batch.rowCounts().rejected())}</td>
            @else
              <td class="n" colspan="3"></td>
            @endif
            <td class="truncated">${run.message()}</td>
          </tr>
        @endfor
        </tbody>
      </table></div>
    @endif
    @template.console.pager(page = history.runs(), baseUrl = "runs")
  </section>
`)
