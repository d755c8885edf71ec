package dvdw.source.parse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses the boolean literals of databases and localized spreadsheets. */
final class BooleanParser {
    /** A spreadsheet may have formatted the column as {@code 1.00} or {@code 1E+00}. */
    private static final Pattern ZERO_OR_ONE = Pattern.compile("([01])([.,]0+)?([eE]\\+?0+)?");

    private BooleanParser() {}

    static boolean parseBoolean(String text) throws ValueParseException {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "t", "true", "y", "yes", "-1", "wahr", "vrai", "是" -> true;
            case "0", "f", "false", "n", "no", "falsch", "faux", "否" -> false;
            default -> parseNumericBoolean(text);
        };
    }

    private static boolean parseNumericBoolean(String text) throws ValueParseException {
        Matcher number = ZERO_OR_ONE.matcher(text);
        if (!number.matches()) {
            throw new ValueParseException("is neither true nor false");
        }
        return number.group(1).equals("1");
    }
}
