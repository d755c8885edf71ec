package dvdw.source.rest;

import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code Content-Range} header (RFC 9110, section 14.4), such as {@code items 0-24/319}.
 *
 * @param unit empty where the server omits it, as PostgREST does
 * @param bounds empty if the response contains no part of the range
 * @param total empty if unknown
 */
record ContentRange(String unit, Optional<Bounds> bounds, OptionalLong total) {
    /** Both are inclusive. */
    record Bounds(long first, long last) {}

    private static final Pattern SYNTAX = Pattern.compile("(?:(?<unit>[A-Za-z][\\w.-]*)[ =]+)?"
            + "(?:(?<first>\\d{1,18})-(?<last>-1|\\d{1,18})|\\*)/(?:(?<total>\\d{1,18})|\\*)");

    /** Empty if the header value is malformed. */
    static Optional<ContentRange> parseHeader(String header) {
        Matcher match = SYNTAX.matcher(header.strip());
        if (!match.matches()) {
            return Optional.empty();
        }
        String total = match.group("total");
        return Optional.of(new ContentRange(
                Optional.ofNullable(match.group("unit")).orElse(""),
                Optional.ofNullable(match.group("first"))
                        .map(first -> new Bounds(Long.parseLong(first), Long.parseLong(match.group("last")))),
                total == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(total))));
    }

    /** Any other unit counts rows. */
    boolean isInBytes() {
        return unit.equalsIgnoreCase("bytes");
    }

    /** The value of a {@code Range} header that requests everything from this index on. */
    String formatRangeFrom(long index) {
        return (unit.isEmpty() ? "" : unit + "=") + index + "-";
    }
}
