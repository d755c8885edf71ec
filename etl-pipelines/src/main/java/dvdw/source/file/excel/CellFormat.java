package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.source.parse.NumberParser;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Converts a numeric cell to text according to its number format. Rounding for display is ignored. */
record CellFormat(boolean isDate, ZeroPadding padding) {
    static final CellFormat GENERAL = new CellFormat(false, ZeroPadding.NONE);

    /** Excel keeps 15 significant digits. Any further digits in the file are floating-point error. */
    private static final MathContext PRECISION = new MathContext(15);

    private static final LocalDate DAY_ZERO_1904 = LocalDate.of(1904, 1, 1);
    private static final int MAX_SERIAL_DATE = 2_958_465;

    private static final Pattern ISO_DATE = Pattern.compile("(?<date>\\d{4}-\\d\\d-\\d\\d)"
            + "(?:T(?<time>\\d\\d:\\d\\d:\\d\\d)(?<fraction>\\.\\d+)?)?(?<offset>Z|[+-][\\d:]+|)");

    static CellFormat of(int id, @Nullable String formatCode) {
        // These built-in formats are dates in Chinese, Japanese and Korean editions, and come with no pattern.
        boolean isEastAsianDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
        return new CellFormat(
                isEastAsianDate || DateUtil.isADateFormat(id, formatCode),
                formatCode == null ? ZeroPadding.NONE : ZeroPadding.of(formatCode));
    }

    static LocalDate getDayZero(boolean uses1904DateSystem) {
        return uses1904DateSystem ? DAY_ZERO_1904 : Grid.DEFAULT_DAY_ZERO;
    }

    /**
     * An ISO 8601 date cell, as Strict OOXML writes it, in the form that {@link #formatNumber} gives the same date. Excel
     * converts it from a floating-point day count, so 22:53:30 is saved as 22:53:29.99999979045242400.
     */
    static String normalizeIsoDate(String savedValue) {
        Matcher parts = ISO_DATE.matcher(savedValue);
        if (!parts.matches()) {
            return savedValue;
        }
        try {
            LocalTime time = parts.group("time") == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group("time"));
            double fraction = parts.group("fraction") == null ? 0 : Double.parseDouble(parts.group("fraction"));
            return LocalDate.parse(parts.group("date"))
                            .atTime(time)
                            .plus(Math.round(fraction * 1000), ChronoUnit.MILLIS)
                    + parts.group("offset");
        } catch (DateTimeParseException e) {
            // The row is rejected later, with the value as it was saved.
            return savedValue;
        }
    }

    String formatNumber(double number, LocalDate dayZero) {
        if (isDate && number >= 1 && number <= MAX_SERIAL_DATE) {
            LocalDateTime time = dayZero.atStartOfDay().plus(Math.round(number * 86_400_000), ChronoUnit.MILLIS);
            // A cell cannot distinguish midnight from a date without a time, so the lower precision is assumed.
            return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? time.toLocalDate().toString()
                    : time.toString();
        }
        if (number == Math.rint(number) && Math.abs(number) < 1e15) {
            return padding.formatInteger((long) number);
        }
        if (!Double.isFinite(number) || Math.abs(number) >= 1e15) {
            return String.format(Locale.ROOT, "%.14E", number);
        }
        return NumberParser.disambiguateDecimal(
                BigDecimal.valueOf(number).round(PRECISION).stripTrailingZeros().toPlainString());
    }
}
