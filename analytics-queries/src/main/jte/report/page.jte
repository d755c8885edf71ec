@import dvdw.analytics.report.ReportViewModel
@param ReportViewModel page
!{var localizer = page.localizer();}
!{var summary = page.summary();}
<!doctype html>
<html lang="${localizer.languageTag()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${localizer.formatMessage("report")} · ${summary.title()} · ${summary.storeLabel()}</title>
<style>$unsafe{page.readStyles()}</style>
</head>
<body>
<header class="page-header">
  <div class="column">
    <p class="overline">${localizer.formatMessage("report")} · ${summary.storeLabel()}</p>
    <h1>${summary.title()}</h1>
    <p class="subtitle">${summary.freshness()}</p>
    ${page.controls()}
    <dl class="kpis">
      @for(var kpi : summary.kpis())
        <div>
          <dt>${kpi.label()}</dt>
          <dd class="value">${kpi.value()}</dd>
          @for(var change : kpi.changes())
            <dd><b class="${change.direction() < 0 ? "down" : "up"}">${change.arrow()} ${change.percent()}</b> ${change.comparisonLabel()}</dd>
          @endfor
        </div>
      @endfor
    </dl>
  </div>
</header>
<nav>
  <div class="column">
    <a href="#answers">${localizer.formatMessage("section.answers")}</a>
    <a href="#week">${localizer.formatMessage("section.week")}</a>
    @for(var section : page.sections())
      <a href="#${section.id()}">${section.title()}</a>
    @endfor
    <a href="#dictionary">${localizer.formatMessage("section.dictionary")}</a>
  </div>
</nav>
<main class="column">
  @template.report.summary(summary = summary, localizer = localizer)
  @for(var section : page.sections())
    <section id="${section.id()}">
      <h2>${section.title()}</h2>
      <div class="panels">
        @for(var panel : section.panels())
          @template.report.panel(panel = panel, localizer = localizer)
        @endfor
      </div>
    </section>
  @endfor
  <section id="dictionary">
    <h2>${localizer.formatMessage("section.dictionary")}</h2>
    <dl class="dictionary">
      @for(var entry : page.dictionary())
        <div id="about-${entry.metric().id()}">
          <dt>${entry.title()} <code>${entry.metric().id()}</code></dt>
          <dd>${entry.meaning()} ${entry.formula()}</dd>
          <dd class="exclusions">${localizer.formatMessage("exclusions", entry.exclusions())}</dd>
        </div>
      @endfor
    </dl>
  </section>
</main>
@for(var script : page.readScripts())
  <script>$unsafe{script}</script>
@endfor
</body>
</html>
