package dvdw.source.parse;

import dvdw.extract.file.Grid;
import dvdw.model.Column;
import java.time.Instant;
import java.time.LocalDate;
import java.time.zone.ZoneRules;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Converts the cells of one extract to typed values, for every source format. An ambiguous value is resolved by the
 * {@link ValueFormat}, else by the extract's other values, else by the other extracts of its export.
 */
public final class ValueParser {
    private static final Instant MIN_TIMESTAMP = Instant.parse("1900-01-02T00:00:00Z");
    private static final Instant MAX_TIMESTAMP = Instant.parse("9999-01-01T00:00:00Z");
    private static final Set<String> NULL_MARKERS = Set.of("null", "\\n", "none", "na", "n/a", "nan", "nat");

    /** A spreadsheet converts a phone number to this. */
    private static final Pattern SCIENTIFIC_NOTATION = Pattern.compile("\\d[.,]\\d+E\\+\\d\\d");

    public static final ValueParser DEFAULT = new ValueParser("", ValueFormat.DEFAULT);

    private final ZoneRules zone;
    private final boolean hasOwnZone;
    private final InferringNumberParser numbers;
    private final InferringTimestampParser timestamps;

    /** For a database or an API, whose values cannot be sampled, and whose decimal separator defaults to a point. */
    public ValueParser(String extractName, ValueFormat format) {
        this(
                extractName,
                format.withDefaultSeparator(DecimalSeparator.POINT),
                Grid.DEFAULT_DAY_ZERO,
                ValueSampler.NONE,
                List.of());
    }

    /**
     * For a file.
     *
     * @param exportParsers a live view of the parsers of all extracts of the same export
     */
    public ValueParser(
            String extractName,
            ValueFormat format,
            LocalDate dayZero,
            ValueSampler sampler,
            Collection<ValueParser> exportParsers) {
        this.zone = format.zone().getRules();
        this.hasOwnZone = format.hasOwnZone();
        this.numbers = new InferringNumberParser(
                extractName,
                format.decimalSeparator(),
                sampler,
                () -> exportParsers.stream().map(other -> other.numbers));
        this.timestamps = new InferringTimestampParser(
                extractName,
                format.dateOrder(),
                format.zone(),
                dayZero,
                sampler,
                () -> exportParsers.stream().map(other -> other.timestamps));
    }

    /**
     * Returns the value in the Java type of {@code type}, or null for an empty cell. Text is unchanged, except for NUL
     * characters, which PostgreSQL cannot store.
     *
     * @param cell text or, from a database, an id as a {@code Long} or a timestamp as a {@link RawTimestamp}
     * @throws Failure if the value is ambiguous, which invalidates the whole extract
     */
    public @Nullable Object parse(Column.Type type, @Nullable Object cell) throws ValueParseException {
        if (type.isTime()) {
            RawTimestamp timestamp = parseTimestamp(cell);
            return timestamp == null ? null : toInstant(timestamp);
        }
        // Long.MIN_VALUE is rejected below, like any other id that is too large.
        if (cell instanceof Long id && id != Long.MIN_VALUE) {
            return id;
        }
        return cell == null || cell instanceof AbsentCell ? null : parseText(type, cell.toString());
    }

    /** Returns the timestamp before a time zone is applied, or null for an empty cell. */
    public @Nullable RawTimestamp parseTimestamp(@Nullable Object cell) throws ValueParseException {
        if (cell instanceof RawTimestamp timestamp) {
            return timestamp;
        }
        return cell == null || cell instanceof AbsentCell
                ? null
                : (RawTimestamp) parseText(Column.Type.TIME, cell.toString());
    }

    public Instant toInstant(RawTimestamp timestamp) throws ValueParseException {
        Instant instant = timestamp.toInstant(zone);
        if (instant.isBefore(MIN_TIMESTAMP) || instant.isAfter(MAX_TIMESTAMP)) {
            throw new ValueParseException("is not between the years 1900 and 9998");
        }
        return instant;
    }

    /** The source's UTC offset at {@code instant}, in seconds; null if the warehouse's zone applies. */
    public @Nullable Integer findUtcOffset(RawTimestamp timestamp, Instant instant) {
        return hasOwnZone ? Integer.valueOf(zone.getOffset(instant).getTotalSeconds()) : timestamp.utcOffset();
    }

    /** The length in seconds of the interval that {@code timestamp} may denote; null if it is exact. */
    public @Nullable Integer findPrecision(RawTimestamp timestamp) {
        int overlap = timestamp.findOverlapSeconds(zone);
        int seconds = overlap == 0 ? timestamp.precisionSeconds() : overlap + Math.max(1, timestamp.precisionSeconds());
        return seconds == 0 ? null : seconds;
    }

    /** Whether {@code text} is a non-null value of {@code type} in any supported format. */
    public static boolean canParse(Column.Type type, @Nullable String text) {
        if (text == null) {
            return false;
        }
        try {
            return !InferringTimestampParser.findValidOrders(type, text).isEmpty() || DEFAULT.parse(type, text) != null;
        } catch (ValueParseException e) {
            return false;
        }
    }

    private @Nullable Object parseText(Column.Type type, String text) throws ValueParseException {
        if (ErrorCells.isError(text)) {
            throw new ValueParseException("is a spreadsheet error value");
        }
        if (type == Column.Type.TEXT) {
            if (text.contains("E+") && SCIENTIFIC_NOTATION.matcher(text).matches()) {
                throw new ValueParseException("has lost its last digits");
            }
            return text.indexOf('\0') < 0 ? text : text.replace("\0", "");
        }
        String value = CellPadding.stripPadding(text);
        if (value.isEmpty() || (value.charAt(0) > '9' && NULL_MARKERS.contains(value.toLowerCase(Locale.ROOT)))) {
            return null;
        }
        return switch (type) {
            case ID -> Long.valueOf(numbers.parseInteger(value, Long.MAX_VALUE));
            case INTEGER -> Integer.valueOf((int) numbers.parseInteger(value, Integer.MAX_VALUE));
            case MONEY -> numbers.parseAmount(value);
            case FLAG -> Boolean.valueOf(BooleanParser.parseBoolean(value));
            default -> timestamps.parseTimestamp(value);
        };
    }
}
