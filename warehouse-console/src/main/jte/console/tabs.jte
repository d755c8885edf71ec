@import java.util.List
@import java.util.Locale
@param String currentTab
<div class="tabs" role="navigation" aria-label="Console" lang="en">
  <div class="column">
    <b>dvdw</b>
    @for(var tab : List.of("Report", "Runs", "Quality", "Rejects", "People"))
      <a href="${tab.equals("Report") ? "./" : tab.toLowerCase(Locale.ROOT)}" aria-current="${tab.equals(currentTab) ? "page" : null}">${tab}</a>
    @endfor
  </div>
</div>
