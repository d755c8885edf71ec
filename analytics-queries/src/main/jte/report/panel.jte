@import dvdw.analytics.report.Panel
@import dvdw.analytics.report.ReportLocalizer
@param Panel panel
@param ReportLocalizer localizer
<article id="${panel.id()}" class="${panel.isWide() ? "panel wide" : "panel"}">
  <h3>${panel.title()}</h3>
  <p class="caption">
    ${panel.caption()}
    @if(panel.findDictionaryAnchor().isPresent())
      <a href="#${panel.findDictionaryAnchor().get()}">${localizer.formatMessage("column.formula")}</a>
    @endif
  </p>
  @if(!panel.rows().isEmpty())
    <div class="scroll">
      <table data-type="${panel.type()}" data-more="${localizer.formatMessage("button.more", panel.rows().size())}" data-less="${localizer.formatMessage("button.less")}" data-collapsed="${localizer.formatMessage("note.collapsed")}">
        <thead><tr>@for(var cell : panel.header())<th scope="col" class="${cell.isNumeric() ? "n" : null}">${cell.text()}</th>@endfor</tr></thead>
        <tbody>
        @for(var row : panel.rows())
          <tr>@for(var cell : row)<td class="${cell.isNumeric() ? "n" : null}" data-value="${cell.value().isEmpty() ? null : cell.value()}">${cell.text()}</td>@endfor</tr>
        @endfor
        </tbody>
      </table>
    </div>
  @endif
  @if(!panel.note().isEmpty())
    <p class="${panel.rows().isEmpty() ? "empty" : "note"}">${panel.note()}</p>
  @endif
</article>
