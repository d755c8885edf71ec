@import static dvdw.console.view.ValueFormatter.formatCount
@import static dvdw.console.view.ValueFormatter.formatPercentage
@import static dvdw.console.view.ValueFormatter.formatTimestamp
@import dvdw.api.rejects.RejectFilter
@import dvdw.api.status.RunStatus
@import dvdw.console.page.QualityPage
@import dvdw.console.view.DisplayStatus
@import dvdw.console.view.Links
@import java.time.ZoneId
@param QualityPage page
@param ZoneId zone
!{var maxRejectedRowCount = page.getMaxRejectedRowCount();}
@template.console.layout(tab = "Quality", overline = "Checks and rejects by batch", title = "Quality", header = @`
  <p class="subtitle">Over the last ${page.batches().size() == 1 ? "batch" : page.batches().size() + " batches"}.
    @if(page.openRejectCount() > 0)
      The metrics exclude <a id="open-rejects" href="rejects">${formatCount(page.openRejectCount(), "open reject")}</a>.
    @endif
  </p>
  <dl class="kpis">
    @template.console.metric(label = "Published", value = formatCount(page.countBatches(RunStatus.PUBLISHED)))
    @template.console.metric(label = "Refused", value = formatCount(page.countBatches(RunStatus.REFUSED)))
    @template.console.metric(label = "Failed", value = formatCount(page.countBatches(RunStatus.FAILED) + page.countBatches(RunStatus.INTERRUPTED)))
    @template.console.metric(label = "Latest findings", value = formatCount(page.latestResults().stream().filter(result -> !result.isPassed()).count()))
  </dl>
`, main = @`
  <section class="panel">
    <h3>Trends</h3>
    <p class="caption">One column per batch, oldest first. A bar shows the failed rows, a dot a passed check, and an empty cell a check that did not run.</p>
    @if(page.batches().isEmpty())
      <p class="empty">Nothing has been loaded yet.</p>
    @else
      <div class="scroll"><table id="trends" class="trends">
        <thead><tr>
          <th>Batch</th>
          @for(var batch : page.batches())
            !{var status = DisplayStatus.of(batch.status());}
            <th><a class="badge ${status.getCssClass()}" href="${Links.toRun(batch)}" title="${status.getLabel()}, ${formatTimestamp(batch.startedAt(), zone)}">${batch.id()}</a></th>
          @endfor
          <th>Max rows</th>
        </tr></thead>
        <tbody>
          <tr class="rejected-rows">
            <td>Rejected rows</td>
            @for(var batch : page.batches())
              !{var rejectedRowCount = batch.rowCounts().rejected();}
              <td>
                @if(rejectedRowCount != null && rejectedRowCount > 0)
                  <a class="bar error" href="${Links.toRejects(RejectFilter.ofBatch(batch.id()))}" title="${formatCount(rejectedRowCount, "row")} rejected"><i style="height: ${formatPercentage(rejectedRowCount, maxRejectedRowCount)}"></i></a>
                @elseif(rejectedRowCount != null)
                  <span class="dot" title="none rejected"></span>
                @endif
              </td>
            @endfor
            <td class="n">${formatCount(maxRejectedRowCount)}</td>
          </tr>
          @for(var trend : page.trends())
            <tr data-check="${trend.check()}">
              <td>${trend.check()} <small>${trend.qualityDimension()}</small></td>
              @for(var batch : page.batches())
                !{var result = trend.resultsByBatchId().get(batch.id());}
                <td>
                  @if(result != null && result.isPassed())
                    <span class="dot" title="passed"></span>
                  @elseif(result != null)
                    !{var status = DisplayStatus.of(result);}
                    <a class="bar ${status.getCssClass()}" href="${Links.toRun(batch)}#findings" title="${status.getLabel()}: ${formatCount(result.failedRowCount(), "row")}"><i style="height: ${formatPercentage(result.failedRowCount(), trend.getMaxFailedRowCount())}"></i></a>
                  @endif
                </td>
              @endfor
              <td class="n">${formatCount(trend.getMaxFailedRowCount())}</td>
            </tr>
          @endfor
        </tbody>
      </table></div>
    @endif
  </section>
  @template.console.checkResults(results = page.latestResults())
`)
