package dvdw.source.rest;

import dvdw.warehouse.Failure;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A page with its paging headers.
 *
 * @param url after redirects
 * @param links from the body, then from the {@code Link} header
 * @param rowRange a {@code Content-Range} that counts rows
 */
record ApiResponse(URI url, HttpHeaders headers, ApiPage page, List<WebLink> links, Optional<ContentRange> rowRange) {
    /** A malformed paging header fails the load if it may signal more rows. */
    static ApiResponse of(URI url, HttpHeaders headers, ApiPage page, boolean isPartialContent, String extractName) {
        String linkHeader = String.join(",", headers.allValues("Link"));
        List<WebLink> headerLinks = WebLink.parseHeader(linkHeader)
                .or(() -> linkHeader.matches("(?i).*(next|last).*") ? Optional.empty() : Optional.of(List.of()))
                .orElseThrow(() -> createHeaderError(extractName, "a Link header that does not follow RFC 8288"));
        Optional<ContentRange> rowRange = headers.firstValue("Content-Range")
                .map(header -> ContentRange.parseHeader(header)
                        .orElseThrow(() -> createHeaderError(extractName, "a malformed Content-Range header")))
                .filter(range -> !range.isInBytes());
        if (isPartialContent && rowRange.isEmpty()) {
            throw createHeaderError(extractName, "status 206 without a Content-Range of rows");
        }
        List<WebLink> links =
                Stream.concat(page.getLinks().stream(), headerLinks.stream()).toList();
        return new ApiResponse(url, headers, page, links, rowRange);
    }

    private static Failure createHeaderError(String extractName, String problem) {
        return Failure.usage(extractName + " has " + problem + ", so rows may be missing. Correct the API's response.");
    }

    /** The target of this page's link with the lower-case relation type. */
    Optional<String> findLink(String relation) {
        return links.stream()
                .filter(link ->
                        link.relations().contains(relation) && !link.target().isEmpty())
                .filter(link -> link.anchor().map(this::isOwnUrl).orElse(true))
                .map(WebLink::target)
                .findFirst();
    }

    boolean isOwnUrl(String reference) {
        return reference.isEmpty() || ApiClient.resolve(url, reference).equals(Optional.of(url));
    }
}
