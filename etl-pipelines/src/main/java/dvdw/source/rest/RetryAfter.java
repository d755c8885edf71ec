package dvdw.source.rest;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;

/** The {@code Retry-After} header (RFC 9110, section 10.2.3). */
final class RetryAfter {
    /** The current format of an HTTP date, and the two obsolete ones that a recipient must accept. */
    private static final DateTimeFormatter HTTP_DATE = new DateTimeFormatterBuilder()
            .appendOptional(DateTimeFormatter.RFC_1123_DATE_TIME)
            .appendPattern("[EEEE, dd-MMM-yy HH:mm:ss 'GMT'][EEE MMM ppd HH:mm:ss yyyy]")
            .toFormatter(Locale.US)
            .withZone(ZoneOffset.UTC);

    private RetryAfter() {}

    /** Empty unless the header requests a positive delay. A date is compared with the server's own clock. */
    static Optional<Duration> parseDelay(HttpHeaders headers) {
        return headers.firstValue("Retry-After")
                .map(String::strip)
                .flatMap(value -> value.matches("\\d{1,18}")
                        ? Optional.of(Duration.ofSeconds(Long.parseLong(value)))
                        : parseDate(value).map(retryAt -> Duration.between(getServerTime(headers), retryAt)))
                .filter(Duration::isPositive);
    }

    private static Instant getServerTime(HttpHeaders headers) {
        return headers.firstValue("Date").flatMap(RetryAfter::parseDate).orElseGet(Instant::now);
    }

    private static Optional<Instant> parseDate(String text) {
        try {
            return Optional.of(HTTP_DATE.parse(text, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
