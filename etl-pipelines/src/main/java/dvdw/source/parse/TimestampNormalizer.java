package dvdw.source.parse;

import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites serial, epoch, compact and month-name dates as ISO 8601, so that one scanner validates all formats. */
final class TimestampNormalizer {
    /** Days since a spreadsheet's day zero. Requiring five digits keeps a misplaced id from parsing as a date. */
    private static final Pattern SERIAL_DATE = Pattern.compile("[2-6]\\d{4}([.,]\\d+)?");

    /** Epoch seconds to nanoseconds in the years 2001 to 2033. Other ten-digit numbers could be yyyymmddhh. */
    private static final Pattern EPOCH_TIME = Pattern.compile("(1\\d{9})(?:((?:\\d{3}){1,3})(?:\\.0)?|\\.(\\d{1,9}))?");

    /** The epoch milliseconds that .NET writes to JSON, with an optional offset that does not change the instant. */
    private static final Pattern DOT_NET_TIME = Pattern.compile("\\\\?/Date\\((-?\\d{1,15})([+-]\\d{4})?\\)\\\\?/");

    private static final Pattern COMPACT_TIMESTAMP =
            Pattern.compile("^(\\d{4})(\\d\\d)(\\d\\d)(?:[T ]?(\\d\\d):?(\\d\\d):?(\\d\\d)(\\D.*)?)?$");

    // A DateTimeFormatter with the same optional sections takes twice as long as these patterns.
    private static final String WEEKDAY = "^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
    private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
    private static final String YEAR_AND_TIME = ",?[ /-](?<year>\\d{4}|\\d\\d)(?: at)?(?<time>[ ,].*|)$";
    private static final Pattern DAY_THEN_MONTH = Pattern.compile(WEEKDAY + DAY + "[ /-]" + MONTH + YEAR_AND_TIME);
    private static final Pattern MONTH_THEN_DAY = Pattern.compile(WEEKDAY + MONTH + "[ /-]" + DAY + YEAR_AND_TIME);

    private TimestampNormalizer() {}

    /** Returns {@code text} unchanged if it has none of these formats. */
    static String toIso(String text, LocalDate dayZero) {
        if (SERIAL_DATE.matcher(text).matches()) {
            long seconds = Math.round(Double.parseDouble(text.replace(',', '.')) * 86_400);
            return dayZero.atStartOfDay()
                    .plusSeconds(seconds)
                    .format(
                            seconds % 86_400 == 0
                                    ? DateTimeFormatter.ISO_LOCAL_DATE
                                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME);
        }
        Matcher epoch = EPOCH_TIME.matcher(text);
        if (epoch.matches()) {
            String fraction =
                    Objects.requireNonNullElse(epoch.group(2), Objects.requireNonNullElse(epoch.group(3), ""));
            return Instant.ofEpochSecond(
                            Long.parseLong(epoch.group(1)),
                            Long.parseLong(fraction + "0".repeat(9 - fraction.length())))
                    .toString();
        }
        Matcher dotNet = DOT_NET_TIME.matcher(text);
        if (dotNet.matches()) {
            String offset = Objects.requireNonNullElse(dotNet.group(2), "+0000");
            int signedOffset = Integer.parseInt(offset);
            return Instant.ofEpochMilli(Long.parseLong(dotNet.group(1)))
                            .atOffset(ZoneOffset.UTC)
                            .plusMinutes(signedOffset / 100 * 60L + signedOffset % 100)
                            .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
                    + offset;
        }
        Matcher compact = COMPACT_TIMESTAMP.matcher(text);
        if (compact.matches()) {
            return compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7");
        }
        Matcher date = DAY_THEN_MONTH.matcher(text.toLowerCase(Locale.ROOT));
        return date.matches() || date.usePattern(MONTH_THEN_DAY).matches()
                ? date.group("year") + "-" + parseMonth(date.group("month")) + "-" + date.group("day")
                        + date.group("time")
                : text;
    }

    /** Returns 0 unless {@code name} is a prefix of an English month name. */
    private static int parseMonth(String name) {
        for (Month month : Month.values()) {
            if (month.name().regionMatches(true, 0, name, 0, name.length())) {
                return month.getValue();
            }
        }
        return 0;
    }
}
