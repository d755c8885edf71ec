package dvdw.source.file.export;

import dvdw.source.spi.BackfillInterval;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the export time from the name of a file, a sheet or a directory. Only year-first dates are recognized. */
final class FileNameTimeParser {
    private static final String YEAR = "(?<!\\d)(?<year>(?:19|20)\\d\\d)";

    /** Four digits that start with 00 are a part number, unless a T marks them as a time. */
    private static final String TIME = "(?:(?:t|[ _-](?!00\\d\\d(?!\\d))|(?=\\d))"
            + "(?<hour>[01]\\d|2[0-3])[-_.:]?(?<minute>[0-5]\\d)(?:[-_.:]?(?<second>[0-5]\\d))?(?<utc>z)?)?";

    private static final List<Pattern> DAY_PATTERNS = List.of(
            Pattern.compile(YEAR + "([-_. ])(?<month>\\d\\d?)\\2(?<day>\\d\\d?)" + TIME + "(?!\\d)"),
            Pattern.compile(YEAR + "(?<month>\\d\\d)(?<day>\\d\\d)" + TIME + "(?![\\da-f])"));
    private static final Pattern MONTH_PATTERN = Pattern.compile(YEAR + "[-_.]?(?<month>0[1-9]|1[0-2])(?![\\da-z])");

    private FileNameTimeParser() {}

    /** For a day or a month without a time, returns its last instant. */
    static Optional<Instant> findTime(String name, ZoneId zone) {
        String lowerCaseName = name.toLowerCase(Locale.ROOT);
        for (Pattern pattern : DAY_PATTERNS) {
            Matcher date = pattern.matcher(lowerCaseName);
            if (date.find()) {
                return toInstant(date, zone);
            }
        }
        Matcher month = MONTH_PATTERN.matcher(lowerCaseName);
        return month.find()
                ? Optional.of(BackfillInterval.getEndOf(
                        YearMonth.of(getNumber(month, "year"), getNumber(month, "month"))
                                .atEndOfMonth(),
                        zone))
                : Optional.empty();
    }

    private static Optional<Instant> toInstant(Matcher date, ZoneId zone) {
        try {
            LocalDate day = LocalDate.of(getNumber(date, "year"), getNumber(date, "month"), getNumber(date, "day"));
            return Optional.of(
                    date.group("hour") == null
                            ? BackfillInterval.getEndOf(day, zone)
                            : day.atTime(getNumber(date, "hour"), getNumber(date, "minute"), getNumber(date, "second"))
                                    .atZone(date.group("utc") == null ? zone : ZoneOffset.UTC)
                                    .toInstant());
        } catch (DateTimeException e) {
            // Eight digits that are not a valid date are a part number.
            return Optional.empty();
        }
    }

    private static int getNumber(Matcher date, String group) {
        return Integer.parseInt(Objects.requireNonNullElse(date.group(group), "0"));
    }
}
