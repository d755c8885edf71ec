package dvdw.console.page;

import dvdw.api.history.PersonSummary;
import dvdw.api.history.PersonType;
import dvdw.api.paging.PagedResult;
import java.util.Map;

/** The customers and employees that match a search. */
public record PeoplePage(String searchText, Map<PersonType, PagedResult<PersonSummary>> results) {}
