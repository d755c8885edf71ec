package dvdw.console;

import static java.net.HttpURLConnection.HTTP_ACCEPTED;
import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;

import dvdw.api.history.HistoryService;
import dvdw.api.history.PersonType;
import dvdw.api.paging.PageRequest;
import dvdw.api.rejects.RejectFilter;
import dvdw.api.rejects.RejectService;
import dvdw.api.snapshot.PublishedSnapshot;
import dvdw.api.status.StatusService;
import dvdw.console.page.PeoplePage;
import dvdw.console.page.PersonPage;
import dvdw.console.page.QualityPage;
import dvdw.console.page.RejectsPage;
import dvdw.console.page.ReportSelection;
import dvdw.console.page.RunsPage;
import dvdw.console.view.CommandHints;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.time.YearMonth;
import java.util.Map;
import java.util.Optional;

/** Maps a page's path to one service call and one template. {@link dvdw.console.view.Links} builds the URLs. */
final class Router {
    private static final System.Logger LOG = System.getLogger(Router.class.getName());
    private static final int MAX_QUALITY_BATCH_COUNT = 30;
    private static final PageRequest SEARCH_RESULT_PAGE = PageRequest.ofFirst(50);

    private final Warehouse warehouse;
    private final ReportCache reportCache;
    private final CommandHints hints;
    private final StatusService statusService;
    private final RejectService rejectService;
    private final HistoryService historyService;

    Router(Warehouse warehouse, ReportCache reportCache, CommandHints hints) {
        this.warehouse = warehouse;
        this.reportCache = reportCache;
        this.hints = hints;
        this.statusService = new StatusService(warehouse);
        this.rejectService = new RejectService(warehouse);
        this.historyService = new HistoryService(warehouse);
    }

    HttpResponse createResponse(String pagePath, URI url) {
        try {
            return routeRequest(pagePath, QueryParameters.of(url))
                    .orElseGet(() -> renderNotice(
                            HTTP_NOT_FOUND, "Not found", "No page or record exists at this URL. Choose a page above."));
        } catch (RuntimeException e) {
            String message = Failure.describe(e);
            if (e instanceof Failure failure && failure.kind() == Failure.Kind.USAGE) {
                return renderNotice(HTTP_BAD_REQUEST, "Invalid request", message);
            }
            LOG.log(Level.WARNING, () -> "The page /" + pagePath + " failed: " + message);
            return renderNotice(HTTP_INTERNAL_ERROR, "The warehouse could not be read", message);
        }
    }

    private Optional<HttpResponse> routeRequest(String pagePath, QueryParameters parameters) {
        return switch (pagePath) {
            case "" -> Optional.of(renderReport(parameters));
            case "runs" -> Optional.of(renderRuns(parameters));
            case "batch" -> renderBatch(parameters);
            case "job" -> renderJobRun(parameters);
            case "quality" ->
                Optional.of(renderPage(
                        "quality", QualityPage.of(statusService.getQualityHistory(MAX_QUALITY_BATCH_COUNT))));
            case "rejects" -> Optional.of(renderRejects(parameters));
            case "people" -> Optional.of(renderPeople(parameters));
            case "customer" -> renderPerson(PersonType.CUSTOMER, parameters);
            case "employee" -> renderPerson(PersonType.EMPLOYEE, parameters);
            default -> Optional.empty();
        };
    }

    private HttpResponse renderReport(QueryParameters parameters) {
        var selection = new ReportSelection(
                parameters
                        .parseValue("month", "a month such as 2005-07", YearMonth::parse)
                        .orElse(null),
                parameters.getLong("store").orElse(null));
        PublishedSnapshot snapshot = reportCache.refreshSnapshot();
        if (snapshot.months().isEmpty()) {
            return renderNotice(HTTP_OK, "No rentals yet", "Run dvdw load or dvdw demo, then reload this page.");
        }
        selection.requireAvailableIn(snapshot);
        return reportCache.getReportIfReady(snapshot, selection).orElseGet(() -> {
            String html =
                    Templates.renderTemplate("reportPending", Map.of("snapshot", snapshot, "selection", selection));
            return HttpResponse.ofHtml(HTTP_ACCEPTED, html).withAutoRefresh(true);
        });
    }

    private HttpResponse renderRuns(QueryParameters parameters) {
        var page = new RunsPage(statusService.getRunHistory(parameters.getPageRequest()));
        return renderPage("runs", page).withAutoRefresh(page.hasRunningRun());
    }

    private Optional<HttpResponse> renderBatch(QueryParameters parameters) {
        return statusService
                .findBatch(parameters.requireId())
                .map(details -> renderPage("batch", details)
                        .withAutoRefresh(details.batch().isRunning()));
    }

    private Optional<HttpResponse> renderJobRun(QueryParameters parameters) {
        return statusService
                .findJobRun(parameters.requireId(), parameters.getPageRequest())
                .map(details ->
                        renderPage("job", details).withAutoRefresh(details.run().isRunning()));
    }

    private HttpResponse renderRejects(QueryParameters parameters) {
        RejectFilter filter = parameters
                .getLong("batch")
                .map(RejectFilter::ofBatch)
                .orElse(RejectFilter.OPEN)
                .withTable(parameters.getString("table").orElse(null));
        return renderPage(
                "rejects",
                new RejectsPage(filter, rejectService.listEntries(filter, parameters.getPageRequest()), hints));
    }

    private HttpResponse renderPeople(QueryParameters parameters) {
        String searchText = parameters.getString("find").orElse("");
        return renderPage(
                "people", new PeoplePage(searchText, historyService.searchPeople(searchText, SEARCH_RESULT_PAGE)));
    }

    private Optional<HttpResponse> renderPerson(PersonType type, QueryParameters parameters) {
        return historyService
                .findPersonHistory(type, parameters.requireId(), parameters.getPageRequest())
                .map(history -> renderPage("person", new PersonPage(history)));
    }

    private HttpResponse renderPage(String template, Object page) {
        return HttpResponse.ofHtml(
                HTTP_OK, Templates.renderTemplate(template, Map.of("page", page, "zone", warehouse.zone())));
    }

    private static HttpResponse renderNotice(int statusCode, String title, String message) {
        return HttpResponse.ofHtml(
                statusCode, Templates.renderTemplate("notice", Map.of("title", title, "message", message)));
    }
}
