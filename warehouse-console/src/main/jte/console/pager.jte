@import dvdw.api.paging.PagedResult
@param PagedResult<?> page
@param String baseUrl
!{var urlPrefix = baseUrl + (baseUrl.contains("?") ? "&" : "?") + "page=";}
@if(page.number() > 1 || page.hasNext())
  <p class="pager">
    @if(page.number() > 1)
      <a rel="prev" href="${urlPrefix}${page.number() - 1}">← Previous</a>
    @endif
    <span>Page ${page.number()}</span>
    @if(page.hasNext())
      <a rel="next" href="${urlPrefix}${page.number() + 1}">Next →</a>
    @endif
  </p>
@endif
