@import static dvdw.console.view.ValueFormatter.formatConstant
@import static dvdw.console.view.ValueFormatter.formatCount
@import dvdw.api.rejects.RejectKind
@import dvdw.console.page.RejectsPage
@import dvdw.console.view.Links
@param RejectsPage page
!{var filter = page.filter();}
!{var listing = page.listing();}
@template.console.layout(tab = "Rejects", overline = filter.batchId() == null ? "Open entries" : "Logged by batch " + filter.batchId(), title = "Rejected rows", header = @`
  <p class="subtitle">Correct them in the source and load again, or accept the loss with <code>${page.hints().dismissReject()}</code>. <code>${page.getExportCommand()}</code> exports all entries in full.</p>
  <p class="chips">
    <a href="${Links.toRejects(filter.withTable(null))}" aria-current="${filter.table() == null ? "true" : null}">All <b>${formatCount(listing.sumEntryCounts())}</b></a>
    @for(var tableCount : listing.entryCountsByTable().entrySet())
      !{var table = tableCount.getKey();}
      <a href="${Links.toRejects(filter.withTable(table))}" aria-current="${table.equals(filter.table()) ? "true" : null}">${table} <b>${formatCount(tableCount.getValue())}</b></a>
    @endfor
  </p>
`, main = @`
  <section class="panel">
    @if(listing.entries().rows().isEmpty())
      <p class="empty">No rejected rows to show. Corrected and dismissed entries are listed by batch under <a href="quality">Quality</a>.</p>
    @else
      <div class="scroll"><table id="rejects">
        <thead><tr><th>Location</th><th>Logged by</th><th>Status</th><th>Reason and source row</th></tr></thead>
        <tbody>
        @for(var entry : listing.entries().rows())
          <tr>
            <td>${entry.extractName()}<br><small>${entry.table()}, line ${entry.line()}</small></td>
            <td class="nowrap"><a href="${Links.toBatch(entry.batchId())}">batch ${entry.batchId()}</a><br><small>id ${entry.id()}</small></td>
            <td class="nowrap">
              <span class="badge ${entry.kind() == RejectKind.REJECTED ? "error" : "warning"}">${formatConstant(entry.kind())}</span>
              @if(entry.closedBatchId() != null)
                <br><small>closed by batch ${entry.closedBatchId()}</small>
              @elseif(entry.dismissedBy() != null)
                <br><small>dismissed by ${entry.dismissedBy()}</small>
              @else
                <br><small>open</small>
              @endif
            </td>
            <td><span class="message">${entry.reason()}</span><pre>${RejectsPage.abbreviateRawText(entry.rawText())}</pre></td>
          </tr>
        @endfor
        </tbody>
      </table></div>
    @endif
    @template.console.pager(page = listing.entries(), baseUrl = Links.toRejects(filter))
  </section>
`)
