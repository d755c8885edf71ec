package dvdw.source.parse;

import static java.util.Map.entry;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A timestamp's text, split before its zone.
 *
 * @param zoneName an abbreviation such as {@code CET} or a region such as {@code Europe/Paris}; null if it has neither
 */
record ZonedText(String localText, @Nullable String zoneName) {
    private static final Pattern ZONE_SUFFIX =
            Pattern.compile("(.*\\d:\\d\\d.*) (?!UTC|GMT)([A-Z]{3,5}|[A-Z][a-z]+/[\\w/+-]+)");
    private static final DateTimeFormatter ABBREVIATION = DateTimeFormatter.ofPattern("z", Locale.US);

    /** In hours. CST, CDT, PST, IST, BST, AST and others are absent, because each denotes several offsets. */
    private static final Map<String, Double> OFFSETS = Map.ofEntries(
            entry("WET", 0.0),
            entry("WEST", 1.0),
            entry("CET", 1.0),
            entry("CEST", 2.0),
            entry("MEZ", 1.0),
            entry("MESZ", 2.0),
            entry("EET", 2.0),
            entry("EEST", 3.0),
            entry("SAST", 2.0),
            entry("HKT", 8.0),
            entry("SGT", 8.0),
            entry("JST", 9.0),
            entry("KST", 9.0),
            entry("AWST", 8.0),
            entry("ACST", 9.5),
            entry("ACDT", 10.5),
            entry("AEST", 10.0),
            entry("AEDT", 11.0),
            entry("NZST", 12.0),
            entry("NZDT", 13.0),
            entry("EST", -5.0),
            entry("EDT", -4.0),
            entry("MST", -7.0),
            entry("MDT", -6.0),
            entry("PDT", -7.0),
            entry("AKST", -9.0),
            entry("AKDT", -8.0),
            entry("HST", -10.0));

    static ZonedText of(String text) {
        Matcher parts = ZONE_SUFFIX.matcher(text);
        return text.length() <= TimestampRewriter.MAX_LENGTH && parts.matches()
                ? new ZonedText(parts.group(1), parts.group(2))
                : new ZonedText(text, null);
    }

    /** Applies the zone to the value of {@link #localText}. {@code sourceZone} resolves an ambiguous abbreviation. */
    RawTimestamp applyZone(RawTimestamp local, ZoneId sourceZone) throws ValueParseException {
        if (zoneName == null || !local.isLocal()) {
            return local;
        }
        int offset = findOffset(zoneName, LocalDateTime.ofEpochSecond(local.second(), 0, ZoneOffset.UTC), sourceZone);
        return new RawTimestamp(local.second() - offset, local.nano(), false, offset, local.precisionSeconds());
    }

    private static int findOffset(String name, LocalDateTime time, ZoneId sourceZone) throws ValueParseException {
        if (name.contains("/")) {
            try {
                return ZoneId.of(name).getRules().getOffset(time).getTotalSeconds();
            } catch (DateTimeException e) {
                throw new ValueParseException("has an unknown time zone");
            }
        }
        Double hours = OFFSETS.get(name);
        if (hours != null) {
            return (int) (hours * 3600);
        }
        ZonedDateTime zoned = time.atZone(sourceZone);
        return Stream.of(zoned, zoned.withLaterOffsetAtOverlap())
                .filter(candidate -> ABBREVIATION.format(candidate).equals(name))
                .findFirst()
                .orElseThrow(() -> new ValueParseException(
                        "has an ambiguous zone abbreviation; set timezone to a zone that uses it on that date"))
                .getOffset()
                .getTotalSeconds();
    }
}
