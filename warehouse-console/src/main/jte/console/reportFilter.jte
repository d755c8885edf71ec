@import dvdw.api.snapshot.PublishedSnapshot
@import dvdw.console.page.ReportSelection
@import java.time.format.DateTimeFormatter
@import java.util.Locale
@param PublishedSnapshot snapshot
@param ReportSelection selection
!{var monthFormat = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);}
<form class="filter-form" action="./" lang="en">
  <select name="month" aria-label="Month">
    @if(selection.month() == null)
      <option value="">Last complete month</option>
    @endif
    @for(var month : snapshot.months())
      <option value="${month.toString()}" selected="${month.equals(selection.month())}">${monthFormat.format(month)}</option>
    @endfor
  </select>
  @if(!snapshot.stores().isEmpty())
    <select name="store" aria-label="Store">
      <option value="">All stores</option>
      @for(var store : snapshot.stores())
        <option value="${store.id()}" selected="${Long.valueOf(store.id()).equals(selection.storeId())}">${store.name()}</option>
      @endfor
    </select>
  @endif
  <button>Show</button>
</form>
