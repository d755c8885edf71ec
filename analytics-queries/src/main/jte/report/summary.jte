@import dvdw.analytics.report.Summary
@import dvdw.analytics.report.ReportLocalizer
@param Summary summary
@param ReportLocalizer localizer
@if(!summary.caveats().isEmpty())
  <aside class="caveats">
    <h2>${localizer.formatMessage("section.caveats")}</h2>
    <ul>
      @for(var caveat : summary.caveats())
        <li>${caveat}</li>
      @endfor
    </ul>
  </aside>
@endif
<section id="answers" class="answers" aria-label="${localizer.formatMessage("section.answers")}">
  @for(var answer : summary.answers())
    <article>
      <h2>${answer.question()}</h2>
      <p class="headline">${answer.headline()}</p>
      <p>${answer.detail()}</p>
    </article>
  @endfor
</section>
<section id="week">
  <h2>${localizer.formatMessage("section.week")} <small>${summary.asOfLabel()}</small></h2>
  <div class="panels">
    @for(var recommendation : summary.recommendations())
      <article class="panel action">
        <h3>${recommendation.title()}</h3>
        <p class="caption">${recommendation.leadText()}</p>
        @if(!recommendation.items().isEmpty())
          <ol>
            @for(var item : recommendation.items())
              <li><b>${item.subject()}</b> <span class="amount">${item.amount()}</span> <span class="detail">${item.detail()}</span></li>
            @endfor
          </ol>
          <a href="#${recommendation.anchor()}">${localizer.formatMessage("link.list")} →</a>
        @endif
      </article>
    @endfor
  </div>
</section>
