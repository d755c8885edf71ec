@import static dvdw.console.view.ValueFormatter.formatPersonType
@import dvdw.console.page.PeoplePage
@import dvdw.console.view.Links
@param PeoplePage page
@template.console.layout(tab = "People", overline = "Customer and employee history", title = "People", header = @`
  <p class="subtitle">Each Type 2 change creates a version. A rental references the version that was valid at its timestamp.</p>
  <form class="filter-form" action="people">
    <input type="search" name="find" value="${page.searchText()}" placeholder="A name, an id or a code" aria-label="A name, an id or a code">
    <button>Search</button>
  </form>
`, main = @`
  <section class="panels">
    @for(var result : page.results().entrySet())
      <article class="panel">
        <h3>${formatPersonType(result.getKey())}s</h3>
        <p class="caption">By version count, highest first.</p>
        @if(result.getValue().rows().isEmpty())
          <p class="empty">No matches.</p>
        @else
          <table>
            <thead><tr><th>Name</th><th class="n">Id</th><th>Store</th><th class="n">Versions</th></tr></thead>
            <tbody>
            @for(var person : result.getValue().rows())
              <tr><td><a href="${Links.toPerson(result.getKey(), person.id())}">${person.name()}</a></td><td class="n">${person.keyText()}</td><td>${person.store()}</td><td class="n">${person.versionCount()}</td></tr>
            @endfor
            </tbody>
          </table>
        @endif
        @if(result.getValue().hasNext())
          <p class="note">There are more matches. Search to narrow the list.</p>
        @endif
      </article>
    @endfor
  </section>
`)
