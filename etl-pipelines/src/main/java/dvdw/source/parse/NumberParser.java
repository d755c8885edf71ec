package dvdw.source.parse;

import dvdw.model.Column;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses numbers in machine and locale formats, given the decimal separator. */
public final class NumberParser {
    static final long NO_FAST_PATH = -1;

    static final int MAX_LENGTH = 64;

    /** A spreadsheet may format any number as currency. A symbol between digits, as in 2€99, is not an affix. */
    private static final Pattern CURRENCY =
            Pattern.compile("(?<![\\d\\h])\\h*[\\p{Sc}&&[^¢]]\\h*|\\h*[\\p{Sc}&&[^¢]]\\h*(?![\\d\\h])");

    private static final Pattern NEGATIVE = Pattern.compile("^(?:[-−](.+)|(.+)[-−]|\\((.+)\\))$");
    private static final Pattern WITH_POINT = compileNumberPattern(",", "\\.");
    private static final Pattern WITH_COMMA = compileNumberPattern(".", ",");
    private static final Pattern NON_DIGIT = Pattern.compile("\\D");
    private static final BigDecimal MAX_AMOUNT = new BigDecimal("999999999999.99");

    private NumberParser() {}

    private static Pattern compileNumberPattern(String groupingSeparator, String decimalSeparator) {
        String grouping = "[" + groupingSeparator + "'’\\h]";
        return Pattern.compile("^\\+?(?=" + decimalSeparator + "?\\d)(\\d*|[1-9]\\d{0,2}(?:" + grouping + "\\d{2,3})*"
                + grouping + "\\d{3})(?:" + decimalSeparator + "(\\d*))?([eE][-+]?\\d{1,2})?$");
    }

    /** Appends a zero to a machine-formatted number with three decimals, whose point could be a grouping separator. */
    public static String disambiguateDecimal(String number) {
        int point = number.length() - 4;
        return point > 0 && number.charAt(point) == '.' && number.indexOf('e') < 0 && number.indexOf('E') < 0
                ? number + "0"
                : number;
    }

    /** The fast path: the unscaled value of digits with at most {@code scale} decimals, else {@link #NO_FAST_PATH}. */
    static long parseUnscaled(String text, int scale) {
        int length = text.length();
        if (length == 0 || length > (scale == 0 ? 18 : 12)) {
            return NO_FAST_PATH;
        }
        long value = 0;
        int decimalCount = 0;
        for (int index = 0; index < length; index++) {
            char next = text.charAt(index);
            if (next >= '0' && next <= '9') {
                value = value * 10 + next - '0';
            } else if ((next == '.' || next == ',') && decimalCount == 0 && index > 0 && index < length - 1) {
                decimalCount = length - 1 - index;
            } else {
                return NO_FAST_PATH;
            }
        }
        if (decimalCount > 2) {
            return NO_FAST_PATH;
        }
        for (; decimalCount > scale && value % 10 == 0; decimalCount--) {
            value /= 10;
        }
        for (; decimalCount < scale; decimalCount++) {
            value *= 10;
        }
        return decimalCount == scale ? value : NO_FAST_PATH;
    }

    /** Returns null if {@code text} is not a number with this decimal separator. */
    static @Nullable BigDecimal parseDecimal(String text, DecimalSeparator separator) {
        if (text.length() > MAX_LENGTH) {
            return null;
        }
        // NFKC converts the full-width digits of East Asian keyboards.
        String normalized = CURRENCY.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceFirst("");
        Matcher negative = NEGATIVE.matcher(normalized);
        boolean isNegative = negative.matches();
        Matcher parts = (separator == DecimalSeparator.POINT ? WITH_POINT : WITH_COMMA)
                .matcher(isNegative ? negative.replaceFirst("$1$2$3") : normalized);
        if (!parts.matches()) {
            return null;
        }
        String integerPart = NON_DIGIT.matcher(parts.group(1)).replaceAll("");
        BigDecimal number = new BigDecimal(parts.replaceFirst("0" + integerPart + ".$2$3"));
        return isNegative ? number.negate() : number;
    }

    /** The only decimal separator with which {@code text} is a valid value of {@code type}; else an empty set. */
    static Set<DecimalSeparator> findValidSeparators(Column.Type type, String text) {
        boolean isInteger = type == Column.Type.ID || type == Column.Type.INTEGER;
        if (!(isInteger || type == Column.Type.MONEY) || (text.indexOf('.') < 0 && text.indexOf(',') < 0)) {
            return Set.of();
        }
        String number = isInteger ? text : CurrencyAffixes.stripAffixes(text);
        boolean isPointValid = isValid(parseDecimal(number, DecimalSeparator.POINT), isInteger);
        boolean isCommaValid = isValid(parseDecimal(number, DecimalSeparator.COMMA), isInteger);
        return isPointValid == isCommaValid
                ? Set.of()
                : Set.of(isPointValid ? DecimalSeparator.POINT : DecimalSeparator.COMMA);
    }

    private static boolean isValid(@Nullable BigDecimal number, boolean isInteger) {
        return number != null && (!isInteger || number.stripTrailingZeros().scale() <= 0);
    }

    static long toInteger(BigDecimal number, long maxValue) throws ValueParseException {
        // A spreadsheet displays a long number as 1.23457E+11, and writes that to CSV.
        if (number.scale() < 0 && number.precision() - number.scale() > 11) {
            throw new ValueParseException("has lost its last digits");
        }
        if (number.abs().compareTo(BigDecimal.valueOf(maxValue)) > 0) {
            throw new ValueParseException("is too large");
        }
        return roundFloatingPointError(number, 0, "is not an integer").longValueExact();
    }

    static BigDecimal toAmount(BigDecimal number) throws ValueParseException {
        BigDecimal amount = roundFloatingPointError(number, 2, "has fractions of a cent");
        if (amount.abs().compareTo(MAX_AMOUNT) > 0) {
            throw new ValueParseException("is too large");
        }
        return amount;
    }

    /** Rounds to {@code scale} only within the error of a single-precision float, which has seven exact digits. */
    private static BigDecimal roundFloatingPointError(BigDecimal number, int scale, String errorMessage)
            throws ValueParseException {
        BigDecimal rounded = number.setScale(scale, RoundingMode.HALF_UP);
        double error = number.subtract(rounded).abs().doubleValue();
        double tolerance = number.scale() < 6 ? 0 : Math.min(1e-3, 1e-7 * Math.max(1, Math.abs(number.doubleValue())));
        if (error > tolerance) {
            throw new ValueParseException(errorMessage);
        }
        return rounded;
    }
}
