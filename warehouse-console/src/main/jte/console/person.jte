@import static dvdw.console.view.ValueFormatter.formatAmount
@import static dvdw.console.view.ValueFormatter.formatCount
@import static dvdw.console.view.ValueFormatter.formatDate
@import static dvdw.console.view.ValueFormatter.formatPersonType
@import static dvdw.console.view.ValueFormatter.formatTimestamp
@import dvdw.console.page.PersonPage
@import dvdw.console.page.Timeline
@import dvdw.console.view.Links
@import java.time.ZoneId
@param PersonPage page
@param ZoneId zone
!{var history = page.history();}
!{var timeline = Timeline.of(history);}
!{var ticks = timeline.listTicks(zone);}
@template.console.layout(tab = "People", overline = formatPersonType(history.type()) + " " + history.keyText(), title = history.name(), header = @`
  <p class="subtitle">${formatCount(history.versions().size(), "version")} and ${formatCount(Timeline.sumRentalCounts(history.dailyRentalCounts()), "rental")}. Times are in ${zone.getId()}.</p>
`, main = @`
  <section class="panel">
    <h3>Versions</h3>
    <p class="caption">A shaded area is a version's validity interval. Its bars are the rentals that reference it, by day.</p>
    <div class="timeline">
      <div class="axis">
        @for(var tick : ticks)
          <span style="left: ${tick.offset()}">${tick.label()}</span>
        @endfor
      </div>
      @for(var version : history.versions())
        !{var dailyCounts = timeline.listDailyCounts(version);}
        <div class="version">
          <h4>Version ${version.number()} <small>${formatCount(Timeline.sumRentalCounts(dailyCounts), "rental")}${version.isCurrent() ? " · current" : ""}</small></h4>
          <p class="caption">${version.isFirst() ? "Initial values" : "From " + formatTimestamp(version.effectiveAt(), zone)}</p>
          <dl>
            @for(var change : page.formatChanges(version))
              <dt>${change.label()}</dt>
              <dd>@if(change.oldValue() != null)<del>${change.oldValue()}</del> → @endif${change.newValue()}</dd>
            @endfor
          </dl>
        </div>
        <div class="timeline-row">
          @for(var tick : ticks)
            <hr style="left: ${tick.offset()}">
          @endfor
          <div class="plot">
            <span class="interval ${version.isCurrent() ? "current" : ""}" style="left: ${timeline.getOffset(version.effectiveAt())}; width: ${timeline.getWidth(version)}"></span>
            @for(var day : dailyCounts)
              <i style="left: ${timeline.getBarOffset(day, version)}; height: ${timeline.getBarHeight(day)}" title="${formatDate(day.dayStart(), zone)}: ${formatCount(day.rentalCount(), "rental")}"></i>
            @endfor
          </div>
        </div>
      @endfor
    </div>
  </section>
  <section class="panel">
    <h3>Rentals</h3>
    <p class="caption">Newest first.</p>
    @if(history.rentals().rows().isEmpty())
      <p class="empty">No rentals to show.</p>
    @else
      <div class="scroll"><table id="rentals">
        <thead><tr><th>Film</th><th>Store</th><th>Rented</th><th>Returned</th><th class="n">Price</th><th class="n">Rental</th><th class="n">Version</th></tr></thead>
        <tbody>
        @for(var rental : history.rentals().rows())
          <tr>
            <td>${rental.film()}</td>
            <td>${rental.store()}</td>
            <td class="nowrap">${rental.hasTimeOfDay() ? formatTimestamp(rental.rentedAt(), zone) : formatDate(rental.rentedAt(), zone)}</td>
            <td class="nowrap">${rental.returnedAt() == null ? "not returned" : rental.hasTimeOfDay() ? formatTimestamp(rental.returnedAt(), zone) : formatDate(rental.returnedAt(), zone)}</td>
            <td class="n">${formatAmount(rental.price())}</td>
            <td class="n">${rental.keyText()}</td>
            <td class="n">${rental.version()}</td>
          </tr>
        @endfor
        </tbody>
      </table></div>
    @endif
    @template.console.pager(page = history.rentals(), baseUrl = Links.toPerson(history.type(), history.id()))
  </section>
`)
