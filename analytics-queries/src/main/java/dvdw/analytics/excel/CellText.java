package dvdw.analytics.excel;

import java.util.regex.Pattern;

/** Escapes and truncates text for the xlsx format. */
public final class CellText {
    private static final String ESCAPED_UNDERSCORE = "_x005F_";
    private static final Pattern ESCAPE_SEQUENCE_START = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private CellText() {}

    /** Excel reads "_x0041_" as "A" unless its first underscore is itself escaped. */
    public static String escape(String text) {
        return ESCAPE_SEQUENCE_START.matcher(text).replaceAll(ESCAPED_UNDERSCORE);
    }

    /** At most {@code maxLength} characters, ending in an ellipsis if truncated. Splits no escape or surrogate pair. */
    public static String truncate(String escapedText, int maxLength) {
        if (escapedText.length() <= maxLength) {
            return escapedText;
        }
        int end = maxLength - 1;
        int escapeStart = escapedText.lastIndexOf(ESCAPED_UNDERSCORE, end - 1);
        if (escapeStart >= 0 && escapeStart + ESCAPED_UNDERSCORE.length() > end) {
            end = escapeStart;
        }
        return escapedText.substring(0, Character.isLowSurrogate(escapedText.charAt(end)) ? end - 1 : end) + "…";
    }
}
