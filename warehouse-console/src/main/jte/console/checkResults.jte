@import static dvdw.console.view.ValueFormatter.formatCount
@import dvdw.api.status.StoredCheckResult
@import dvdw.console.view.DisplayStatus
@import java.util.List
@param List<StoredCheckResult> results
@if(!results.isEmpty())
  !{var findings = results.stream().filter(result -> !result.isPassed()).toList();}
  <section id="findings">
    <h2>Findings of batch ${results.getFirst().batchId()} <small>${results.size() - findings.size()} of ${formatCount(results.size(), "check")} passed</small></h2>
    <div class="panels">
      @for(var finding : findings)
        <article class="panel">
          <h3>${finding.check()} @template.console.statusBadge(status = DisplayStatus.of(finding))</h3>
          <p class="caption">${finding.qualityDimension()} · ${formatCount(finding.failedRowCount(), "row")}</p>
          <p>${finding.message()}</p>
          <pre>${String.join("\n", finding.sampleRows())}</pre>
          <p class="note">${finding.remediation()}</p>
        </article>
      @else
        <p class="panel wide">All checks passed.</p>
      @endfor
    </div>
  </section>
@endif
