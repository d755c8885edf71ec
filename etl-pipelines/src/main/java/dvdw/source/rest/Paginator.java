package dvdw.source.rest;

import dvdw.source.config.ApiSettings;
import dvdw.source.rest.PagingHints.Hint;
import dvdw.source.spi.ReadCoverage;
import dvdw.warehouse.Failure;
import java.net.URI;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a table's pages. A response that signals more rows is followed or fails the load, because the rows of
 * a missed page would be recorded as deleted.
 */
final class Paginator {
    private static final int MAX_CONSECUTIVE_EMPTY_PAGES = 1000;

    private final ApiClient client;
    private final ApiSettings api;
    private final URI tableUrl;
    private final Optional<String> startCursor;
    private final String extractName;
    private final Set<PageRequest> requests = new HashSet<>();

    private Optional<PageRequest> nextRequest;
    private Optional<String> cursor;
    private @Nullable ApiPage previousPage;
    private Optional<Hint> firstTotal = Optional.empty();
    private Optional<Hint> latestTotal = Optional.empty();
    private boolean hasFollowedLink;
    private long nextRangeIndex;
    private int pageCount;
    private int emptyPageCount;
    private long rowCount;

    /** @param startCursor a feed's cursor from the previous load */
    Paginator(ApiClient client, ApiSettings api, URI tableUrl, Optional<String> startCursor, String extractName) {
        this.client = client;
        this.api = api;
        this.tableUrl = tableUrl;
        this.startCursor = startCursor;
        this.extractName = extractName;
        this.cursor = startCursor;
        this.nextRequest = Optional.of(buildNumberedRequest());
    }

    boolean hasFirstPage() {
        return client.fetchWithRetries(buildNumberedRequest(), extractName).isPresent();
    }

    /** Empty after the last page. */
    Optional<ApiPage> fetchNextPage() {
        if (nextRequest.isEmpty()) {
            return Optional.empty();
        }
        PageRequest request = nextRequest.get();
        pageCount++;
        ApiResponse response = client.fetchWithRetries(request, describePage()).orElseThrow(this::createNotFoundError);
        ApiPage page = response.page();
        requireNewPage(request, response);
        previousPage = page;
        rowCount += page.getRowCount();

        var hints = new PagingHints(response, api.ignoredFields());
        firstTotal = pageCount == 1 ? hints.findTotal() : firstTotal;
        latestTotal = hints.findTotal().or(() -> latestTotal);
        nextRequest = findNextRequest(response, hints);
        if (nextRequest.isEmpty()) {
            requireLastPage(page, hints);
        }
        cursor = page.findValue(api.cursorField()).or(() -> cursor);
        return Optional.of(page);
    }

    private void requireNewPage(PageRequest request, ApiResponse response) {
        ApiPage page = response.page();
        if (!page.hasRowList()) {
            throw Failure.failed(describePage() + " has no list \"" + api.rowsField()
                    + "\". Specify the field that contains" + " the rows as api.rows_field in dvdw.yaml.");
        }
        if (request.range().isPresent() && page.hasRows() && !startsAtRequestedIndex(response)) {
            throw Failure.usage(describePage() + " was requested because Content-Range signals more rows, but the API"
                    + " ignored the Range header. Set api.page_parameter or api.next_field in dvdw.yaml.");
        }
        boolean isDuplicate = previousPage != null && page.isDuplicateOf(previousPage);
        if (isDuplicate && !api.isFeed() && cursor.map(this::buildCursorUrl).equals(Optional.of(request.url()))) {
            throw Failure.usage(describePage() + " repeats an earlier page, so the API ignores the parameter \""
                    + api.afterParameter() + "\". In dvdw.yaml, specify the parameter that takes its \""
                    + api.cursorField()
                    + "\" as api.after_parameter. If one page contains all rows, list \"" + api.cursorField()
                    + "\" in api.ignored_fields.");
        }
        if (!requests.add(request) || isDuplicate) {
            throw Failure.failed(
                    describePage() + " repeats an earlier page. Check the paging settings under api in dvdw.yaml.");
        }
        emptyPageCount = page.hasRows() ? 0 : emptyPageCount + 1;
        if (emptyPageCount > MAX_CONSECUTIVE_EMPTY_PAGES) {
            throw Failure.failed(describePage() + " follows " + MAX_CONSECUTIVE_EMPTY_PAGES + " empty pages that each"
                    + " led to another. Check the paging settings under api in dvdw.yaml.");
        }
    }

    private boolean startsAtRequestedIndex(ApiResponse response) {
        return response.rowRange()
                .flatMap(ContentRange::bounds)
                .filter(bounds -> bounds.first() == nextRangeIndex)
                .isPresent();
    }

    private Optional<PageRequest> findNextRequest(ApiResponse response, PagingHints hints) {
        ApiPage page = response.page();
        Optional<String> link = page.findValue(api.nextField())
                .filter(next -> !next.equals("false"))
                .or(() -> response.findLink("next"));
        if (link.isEmpty() && page.hasField(api.nextField())) {
            return Optional.empty();
        }
        if (api.pageParameter().isPresent()) {
            return page.hasRows() ? Optional.of(buildNumberedRequest()) : Optional.empty();
        }
        if (link.isPresent()) {
            if (link.get().matches("\\d+|true")) {
                throw Failure.usage(describePage() + " has no link in \"" + api.nextField()
                        + "\". If its pages have numbers, set api.page_parameter in dvdw.yaml.");
            }
            hasFollowedLink = true;
            return Optional.of(
                    PageRequest.of(client.resolveSameOriginLink(response.url(), link.get(), describePage())));
        }
        if (api.isFeed()) {
            // Without links, only another request shows whether this page was the last.
            return page.hasRows() || hints.findMoreFlag().isPresent() ? findCursorRequest(page) : Optional.empty();
        }
        return hasFollowedLink || hints.hasLastPageFlag()
                ? Optional.empty()
                : findCursorRequest(page).or(() -> findRangeRequest(response));
    }

    private Optional<PageRequest> findCursorRequest(ApiPage page) {
        return page.findValue(api.cursorField())
                .filter(_ -> !api.ignoredFields().contains(api.cursorField()))
                .filter(next -> !cursor.equals(Optional.of(next)))
                .map(next -> PageRequest.of(buildCursorUrl(next)));
    }

    /** If the total is unknown, only an empty response shows the end. */
    private Optional<PageRequest> findRangeRequest(ApiResponse response) {
        return response.rowRange()
                .filter(range ->
                        response.page().hasRows() && rowCount < range.total().orElse(Long.MAX_VALUE))
                .flatMap(range -> range.bounds().map(bounds -> {
                    nextRangeIndex = bounds.last() + 1;
                    return new PageRequest(response.url(), Optional.of(range.formatRangeFrom(nextRangeIndex)));
                }));
    }

    private void requireLastPage(ApiPage page, PagingHints hints) {
        Optional<Hint> hint = hints.findMoreFlag();
        // A feed's counts may cover earlier loads, and its next load continues from the cursor.
        if (!api.isFeed()) {
            hint = hint.or(() -> hints.findPageCountAbove(pageCount))
                    .or(() -> firstTotal
                            .filter(this::exceedsRowCount)
                            .flatMap(_ -> latestTotal.filter(this::exceedsRowCount)));
            if (page.hasRows() && !page.hasField(api.nextField()) && !hints.hasLastPageFlag()) {
                hint = hint.or(hints::findContinuation)
                        .or(() -> pageCount == 1 ? hints.findUnusedPaging() : Optional.empty());
            }
        }
        if (hint.isPresent()) {
            throw Failure.usage(describePage() + " leads to no further page after " + rowCount + " rows, but its \""
                    + hint.get().name() + "\" signals more. In dvdw.yaml, set api.next_field, api.cursor_field or"
                    + " api.page_parameter, and check api.first_page. If \""
                    + hint.get().name()
                    + "\" means something else, list it in api.ignored_fields.");
        }
    }

    private boolean exceedsRowCount(Hint total) {
        return total.isNumber(count -> count > rowCount);
    }

    /** Call after the last page. */
    ReadCoverage getCoverage(Consumer<String> warningListener) {
        if (api.isFeed()) {
            if (cursor.isEmpty() && rowCount > 0) {
                throw Failure.usage(extractName + " is set as a feed, but sent no \"" + api.cursorField()
                        + "\". Specify the field that contains its cursor as api.cursor_field in dvdw.yaml.");
            }
            return cursor.<ReadCoverage>map(ReadCoverage.UpToCursor::new).orElseGet(ReadCoverage.Partial::new);
        }
        // Rows that were added during the read may be missing, and a removed row shifts others to an earlier page.
        Optional<Hint> unmetTotal = firstTotal.filter(this::exceedsRowCount);
        if (unmetTotal.isPresent()) {
            warningListener.accept(extractName + " sent " + rowCount + " rows, but its \""
                    + unmetTotal.get().name() + "\" was " + unmetTotal.get().value()
                    + " at the start. It changed during the read, so nothing was deleted.");
            return new ReadCoverage.Partial();
        }
        // Parameters may filter the rows, so they are part of the scope.
        return new ReadCoverage.FullScan(tableUrl.getRawPath() + "?" + tableUrl.getRawQuery());
    }

    private URI buildCursorUrl(String value) {
        return ApiClient.addQueryParameter(tableUrl, api.afterParameter(), value);
    }

    private PageRequest buildNumberedRequest() {
        URI start = startCursor.map(this::buildCursorUrl).orElse(tableUrl);
        return PageRequest.of(api.pageParameter()
                .map(parameter ->
                        ApiClient.addQueryParameter(start, parameter, Integer.toString(api.firstPage() + pageCount)))
                .orElse(start));
    }

    private String describePage() {
        return extractName + ", page " + pageCount + ",";
    }

    private Failure createNotFoundError() {
        return pageCount == 1
                ? Failure.refused(
                        extractName + " was not found (status 404). Check the location, and the table's \"from\".")
                : Failure.failed(describePage() + " was not found (status 404). Check the API, then load again.");
    }
}
