package dvdw.source.parse;

import dvdw.model.Column;
import java.text.Normalizer;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses the cells of a text key column. A value that a spreadsheet may have converted is normalized or rejected, so
 * that re-saving a file never yields another key.
 *
 * @param isFromFile whether a spreadsheet may have saved the cells
 */
public record KeyParser(ValueParser valueParser, boolean isFromFile) {
    private static final int MAX_CODE_LENGTH = 500;
    private static final String MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";

    /** What a spreadsheet makes of the codes {@code 1-2} and {@code MAR1}. */
    private static final Pattern PARTIAL_DATE =
            Pattern.compile("\\d\\d?-" + MONTH + "(?:-\\d\\d)?|" + MONTH + "-\\d\\d");

    private static final Pattern DATE = Pattern.compile("(?:(?:19|20)\\d\\d[-/][01]?\\d[-/][0-3]?\\d"
            + "|[0-3]?\\d[/.][0-3]?\\d[/.](?:19|20)?\\d\\d)(?:[ T]\\d\\d?:\\d\\d.*)?");
    private static final Pattern SCIENTIFIC_NOTATION = Pattern.compile("\\d(?:[.,]\\d+)?[eE][-+]\\d+");

    /** A number with decimals or grouping separators. */
    private static final Pattern FORMATTED_NUMBER = Pattern.compile(
            "[-+]?(?:\\d+(?:[.,]\\d+)?|[1-9]\\d{0,2}(?:[.,'’\\h]\\d{3})+(?:[.,]0+)?|\\d+[.,]\\d+[eE]\\d+)");

    /**
     * Returns a plain integer as a {@code Long}, a code as a {@code String}, or null for an empty cell or a placeholder.
     *
     * @param cell text, a number, or a {@code List} of the parts of a composite key
     */
    public @Nullable Object parseKey(Object cell) throws ValueParseException {
        Object key = cell instanceof List<?> parts ? parseComposite(parts) : parseScalar(cell, false);
        if (key instanceof String code && code.length() > MAX_CODE_LENGTH) {
            throw new ValueParseException("is longer than " + MAX_CODE_LENGTH + " characters");
        }
        return key;
    }

    /** Whether {@code cell} is a valid key that is not an integer. */
    public boolean isCode(Object cell) {
        try {
            return parseKey(cell) instanceof String;
        } catch (ValueParseException _) {
            return false;
        }
    }

    /** Without its last part, a key is empty: the other parts, such as a till, only qualify it. */
    private @Nullable Object parseComposite(List<?> parts) throws ValueParseException {
        Object lastPart = parseScalar(parts.getLast(), true);
        if (lastPart == null) {
            return null;
        }
        var code = new StringJoiner("/");
        for (int index = 0; index < parts.size() - 1; index++) {
            Object part = parseScalar(parts.get(index), true);
            if (part == null) {
                throw new ValueParseException("has an empty part");
            }
            // Otherwise [a/b, c] and [a, b/c] would have the same code.
            code.add(part.toString().replace("\\", "\\\\").replace("/", "\\/"));
        }
        return code.add(lastPart.toString()).toString();
    }

    private @Nullable Object parseScalar(@Nullable Object cell, boolean isPart) throws ValueParseException {
        if (cell == null || cell instanceof AbsentCell) {
            return null;
        }
        if (cell instanceof RawTimestamp timestamp) {
            return formatTimestamp(timestamp);
        }
        String text = normalizeText(cell.toString());
        if (KeySyntax.isDigits(text)) {
            return parseDigits(text);
        }
        if (KeySyntax.isUuid(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        if (ErrorCells.isError(text)) {
            throw new ValueParseException("is a spreadsheet error value");
        }
        // Of the forms below, only a partial date starts with a letter and ends in a digit.
        if (KeySyntax.isSerialCode(text) && text.length() != "Mar-01".length()) {
            return text;
        }
        if (KeySyntax.isPlaceholder(text)) {
            return null;
        }
        return parseConvertible(text, isPart);
    }

    private @Nullable Object parseConvertible(String text, boolean isPart) throws ValueParseException {
        if (SCIENTIFIC_NOTATION.matcher(text).matches()) {
            throw new ValueParseException("was converted to a number by a spreadsheet. Format the column as text");
        }
        String unquoted = CellPadding.stripPadding(text);
        if (FORMATTED_NUMBER.matcher(unquoted).matches()) {
            return valueParser.parse(Column.Type.ID, unquoted);
        }
        boolean isDate = isFromFile && DATE.matcher(text).matches() && ValueParser.canParse(Column.Type.TIME, text);
        RawTimestamp timestamp = isDate && isPart ? valueParser.parseTimestamp(text) : null;
        if (timestamp != null) {
            return formatTimestamp(timestamp);
        }
        if (isDate || (isFromFile && PARTIAL_DATE.matcher(text).matches())) {
            throw new ValueParseException(
                    "may have been converted to a date by a spreadsheet. Format the column as text");
        }
        return text;
    }

    /** Leading zeros are insignificant, because a spreadsheet drops them. */
    private static Object parseDigits(String digits) {
        try {
            return Long.valueOf(digits);
        } catch (NumberFormatException _) {
            return digits.replaceFirst("^0+", "");
        }
    }

    private static String formatTimestamp(RawTimestamp timestamp) {
        LocalDateTime time = LocalDateTime.ofInstant(timestamp.toInstant(ZoneOffset.UTC.getRules()), ZoneOffset.UTC);
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate().toString()
                : time.toString();
    }

    private static String normalizeText(String text) throws ValueParseException {
        boolean isPrintableAscii = true;
        for (int index = 0; index < text.length(); index++) {
            isPrintableAscii &= text.charAt(index) >= ' ' && text.charAt(index) <= '~';
        }
        if (isPrintableAscii) {
            return text.trim();
        }
        String normalized = Normalizer.normalize(text, Normalizer.Form.NFC)
                .replaceAll("\\p{Cf}", "")
                .replaceAll("[\\h\\v]", " ")
                .trim();
        if (normalized
                .codePoints()
                .map(Character::getType)
                .anyMatch(type -> type == Character.CONTROL || type == Character.SURROGATE)) {
            throw new ValueParseException("contains a control character");
        }
        return normalized;
    }
}
