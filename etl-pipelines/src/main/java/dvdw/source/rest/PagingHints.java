package dvdw.source.rest;

import dvdw.source.config.ColumnMatcher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;

/** The fields and headers of a response that, by common conventions, indicate whether more rows exist. */
final class PagingHints {
    /** A field or header, by its name as sent. */
    record Hint(String name, String value) {
        private boolean isNamed(Pattern pattern) {
            return pattern.matcher(ColumnMatcher.normalizeName(name)).matches();
        }

        private boolean isTrue() {
            return value.equalsIgnoreCase("true") || value.equals("1");
        }

        private boolean isFalse() {
            return value.equalsIgnoreCase("false") || value.equals("0") || value.equals("-1");
        }

        boolean isNumber(LongPredicate condition) {
            return value.matches("\\d{1,18}") && condition.test(Long.parseLong(value));
        }
    }

    private static final Pattern PAGING_HEADER = Pattern.compile("(?i)(x-)?(wp-|ms-|pag\\w+-)?"
            + "(total.*|page-?count|next(-.*)?|has-(more|next).*|continuation.*|cursor)");

    // These match a name without case and punctuation, with the names of its enclosing objects in front.
    private static final Pattern MORE_FLAG =
            Pattern.compile(".*(more(results|items|records|pages|available)?|hasnext(page)?|truncated)");
    private static final Pattern LAST_FLAG = Pattern.compile(".*(last(page)?|done)");
    private static final Pattern CONTINUATION =
            Pattern.compile(".*(next|continuation|pagetoken|scrollid|lastevaluatedkey).*");
    private static final Pattern CURSOR = Pattern.compile(".*(cursor|cursors?after|pagingafter|marker|bookmark)");
    private static final Pattern OFFSET = Pattern.compile("offset");
    private static final Pattern PAGE_COUNT = Pattern.compile(".*(pages|pagecount|lastpage)");
    private static final Pattern PAGE_SIZE = Pattern.compile(".*(perpage|pagesize|limit)");
    private static final Pattern TOTAL =
            Pattern.compile(".*(total(elements|entries|items|records|results|rows|size)?|(?<!ac|dis|page)count)");
    /** Names that would match one of the above, but describe the client's quota, the request, or the data's age. */
    private static final Pattern UNRELATED = Pattern.compile(".*(ratelimit|quota|timing).*"
            + "|.*(requests?|column|field|error|warning)s?(count|total)"
            + "|.*next(update|refresh|reset|poll|run|sync)(at|on|time|date|token)?");

    private final ApiResponse response;
    private final List<Hint> hints;

    PagingHints(ApiResponse response, List<String> ignoredNames) {
        Map<String, String> values = new LinkedHashMap<>(response.page().getFields());
        response.headers().map().forEach((name, lines) -> {
            if (PAGING_HEADER.matcher(name).matches()) {
                values.put(capitalizeWords(name), lines.getFirst().strip());
            }
        });
        response.rowRange()
                .ifPresent(range -> range.total().ifPresent(total -> values.put("Content-Range total", "" + total)));
        this.response = response;
        this.hints = values.entrySet().stream()
                .filter(entry -> !entry.getValue().isEmpty())
                .filter(entry -> ignoredNames.stream().noneMatch(entry.getKey()::equalsIgnoreCase))
                .map(entry -> new Hint(entry.getKey(), entry.getValue()))
                .filter(hint -> !hint.isNamed(UNRELATED))
                .toList();
    }

    /** The HTTP client reports header names in lower case. */
    private static String capitalizeWords(String header) {
        return Pattern.compile("\\b[a-z]")
                .matcher(header)
                .replaceAll(letter ->
                        Character.toString(Character.toUpperCase(letter.group().charAt(0))));
    }

    /** Such as {@code has_more: true} or {@code is_last: false}. */
    Optional<Hint> findMoreFlag() {
        return hints.stream()
                .filter(hint -> (hint.isNamed(MORE_FLAG) && hint.isTrue())
                        || (hint.isNamed(LAST_FLAG) && hint.value().equalsIgnoreCase("false")))
                .findFirst();
    }

    boolean hasLastPageFlag() {
        return hints.stream()
                .anyMatch(hint -> (hint.isNamed(MORE_FLAG) && hint.isFalse())
                        || (hint.isNamed(LAST_FLAG) && hint.value().equalsIgnoreCase("true")));
    }

    Optional<Hint> findPageCountAbove(long pageCount) {
        return findNumber(PAGE_COUNT, pages -> pages > pageCount);
    }

    /** The largest count of rows, since a smaller one may count only this page. */
    Optional<Hint> findTotal() {
        return hints.stream()
                .filter(hint -> hint.isNamed(TOTAL) && hint.isNumber(_ -> true))
                .max((left, right) -> Long.compare(Long.parseLong(left.value()), Long.parseLong(right.value())));
    }

    /** A pointer to the next page, which the last page would lack. */
    Optional<Hint> findContinuation() {
        return hints.stream()
                .filter(hint -> hint.isNamed(CONTINUATION) && !hint.isFalse())
                .findFirst();
    }

    /** For a first page without a next link: evidence that the API paginates, so that rows may be missing. */
    Optional<Hint> findUnusedPaging() {
        // A plain "count" proves nothing, since it may count only this page.
        boolean hasTotal = findTotal()
                .filter(total -> ColumnMatcher.normalizeName(total.name()).contains("total"))
                .isPresent();
        if (hasTotal || findNumber(PAGE_COUNT, _ -> true).isPresent()) {
            return Optional.empty();
        }
        return hints.stream()
                .filter(hint -> (hint.isNamed(CURSOR) && !hint.isFalse())
                        || (hint.isNamed(OFFSET) && !hint.isNumber(_ -> true)))
                .findFirst()
                .or(() -> findNumber(PAGE_SIZE, size -> size == response.page().getRowCount()))
                .or(() -> response.findLink("last")
                        .filter(last -> !response.isOwnUrl(last))
                        .filter(last -> !response.findLink("first").equals(Optional.of(last)))
                        .filter(last -> !response.findLink("self").equals(Optional.of(last)))
                        .map(last -> new Hint("rel=last", last)));
    }

    private Optional<Hint> findNumber(Pattern name, LongPredicate condition) {
        return hints.stream()
                .filter(hint -> hint.isNamed(name) && hint.isNumber(condition))
                .findFirst();
    }
}
