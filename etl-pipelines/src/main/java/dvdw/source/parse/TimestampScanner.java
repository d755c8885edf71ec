package dvdw.source.parse;

import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Scans an all-numeric date, with an optional time and offset, before its {@link DateOrder} is known. Hand-written
 * because it runs for every row: a {@code DateTimeFormatter} with the exact pattern takes 4 to 16 times as long.
 */
final class TimestampScanner {
    private static final int NO_OFFSET = Integer.MIN_VALUE;

    /** Two-digit years are read as this year or one of the following 99. */
    private static final int BASE_YEAR = 1970;

    /** The fast path's format, with the maximum digit at each index. */
    private static final byte[] ISO_TEMPLATE = "9999-19-39 29:59:59".getBytes(StandardCharsets.ISO_8859_1);

    private final String text;
    private int position;
    private int lastNumberWidth;

    private int firstField;
    private int secondField;
    private int thirdField;
    private int firstWidth;
    private int thirdWidth;
    private int secondOfDay;
    private int micros;
    private int precisionSeconds = 86_400;
    private int offset = NO_OFFSET;

    private TimestampScanner(String text) {
        this.text = text;
    }

    /** Returns null if {@code text} has another format. */
    static @Nullable TimestampScanner scan(String text) {
        TimestampScanner scanner = new TimestampScanner(text);
        boolean isTimestamp = scanner.scanIsoTimestamp()
                || (scanner.scanDate() && (scanner.isAtEnd() || (scanner.scanTime() && scanner.scanOffset())));
        return isTimestamp ? scanner : null;
    }

    boolean startsWithFullYear() {
        return firstWidth == 4;
    }

    /** MySQL writes a missing date as 0000-00-00. */
    boolean isZero() {
        return firstField == 0 && secondField == 0 && thirdField == 0;
    }

    Set<DateOrder> findValidOrders() {
        Set<DateOrder> validOrders = EnumSet.noneOf(DateOrder.class);
        for (DateOrder order : DateOrder.values()) {
            if (toDate(order) != null) {
                validOrders.add(order);
            }
        }
        return validOrders;
    }

    /** Returns null if the date is invalid in this order. */
    @Nullable
    LocalDate toDate(DateOrder order) {
        return switch (order) {
            case YEAR_FIRST -> thirdWidth > 2 ? null : toDate(firstField, firstWidth, secondField, thirdField);
            case DAY_FIRST -> toDate(thirdField, thirdWidth, secondField, firstField);
            case MONTH_FIRST -> toDate(thirdField, thirdWidth, firstField, secondField);
        };
    }

    private static @Nullable LocalDate toDate(int rawYear, int yearWidth, int month, int day) {
        int year = yearWidth == 2 ? BASE_YEAR + Math.floorMod(rawYear - BASE_YEAR, 100) : rawYear;
        boolean isValid = (yearWidth == 2 || yearWidth == 4)
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        return isValid ? LocalDate.of(year, month, day) : null;
    }

    RawTimestamp toTimestamp(LocalDate date) {
        long localEpochSecond = date.toEpochDay() * 86_400 + secondOfDay;
        return offset == NO_OFFSET
                ? new RawTimestamp(localEpochSecond, micros * 1000, true, null, precisionSeconds)
                : new RawTimestamp(localEpochSecond - offset, micros * 1000, false, offset, precisionSeconds);
    }

    /** The fast path, for the most common format: {@code 2005-05-24 22:53:30}. */
    private boolean scanIsoTimestamp() {
        byte[] bytes = text.getBytes(StandardCharsets.ISO_8859_1);
        if (bytes.length != ISO_TEMPLATE.length) {
            return false;
        }
        for (int index = 0; index < bytes.length; index++) {
            int maxByte = ISO_TEMPLATE[index];
            int minByte = maxByte >= '0' && maxByte <= '9' ? '0' : maxByte;
            if (bytes[index] < minByte || bytes[index] > maxByte) {
                return false;
            }
        }
        firstField = 100 * parseTwoDigits(bytes, 0) + parseTwoDigits(bytes, 2);
        firstWidth = 4;
        secondField = parseTwoDigits(bytes, 5);
        thirdField = parseTwoDigits(bytes, 8);
        thirdWidth = 2;
        secondOfDay = parseTwoDigits(bytes, 11) * 3600 + parseTwoDigits(bytes, 14) * 60 + parseTwoDigits(bytes, 17);
        precisionSeconds = 0;
        return secondOfDay < 86_400;
    }

    private static int parseTwoDigits(byte[] digits, int index) {
        return 10 * (digits[index] - '0') + digits[index + 1] - '0';
    }

    private boolean scanDate() {
        firstField = scanNumber(4);
        firstWidth = lastNumberWidth;
        char separator = peek();
        if (lastNumberWidth == 0 || !skipOneOf("-/.年")) {
            return false;
        }
        secondField = scanNumber(2);
        if (lastNumberWidth == 0 || !skipCharacter(separator == '年' ? '月' : separator)) {
            return false;
        }
        thirdField = scanNumber(4);
        thirdWidth = lastNumberWidth;
        skipCharacter('日');
        return lastNumberWidth > 0;
    }

    private boolean scanTime() {
        skipOneOf("T,");
        skipSpaces();
        int hour = scanNumber(2);
        if (lastNumberWidth == 0 || !skipOneOf(":.")) {
            return false;
        }
        int minute = scanMinutesOrSeconds();
        precisionSeconds = skipOneOf(":.") ? 0 : 60;
        int seconds = precisionSeconds == 0 ? scanMinutesOrSeconds() : 0;
        if (skipOneOf(".,")) {
            micros = scanNumber(6);
            for (int digits = lastNumberWidth; digits < 6; digits++) {
                micros *= 10;
            }
            scanNumber(3);
        }
        skipSpaces();
        boolean isAm = skipToken("AM");
        if (isAm || skipToken("PM")) {
            hour = hour > 12 ? 24 : hour % 12 + (isAm ? 0 : 12);
            skipSpaces();
        }
        secondOfDay = hour * 3600 + minute * 60 + seconds;
        return hour < 24 && minute >= 0 && seconds >= 0;
    }

    private boolean scanOffset() {
        if (skipToken("Z") || skipToken("UTC") || skipToken("GMT")) {
            offset = 0;
        }
        int sign = peek() == '-' ? -1 : 1;
        if (skipOneOf("+-")) {
            int hours = scanNumber(2);
            if (lastNumberWidth == 0 || hours > 18) {
                return false;
            }
            int minutes = skipCharacter(':') || !isAtEnd() ? scanMinutesOrSeconds() : 0;
            int seconds = skipCharacter(':') ? scanMinutesOrSeconds() : 0;
            offset = sign * (hours * 3600 + minutes * 60 + seconds);
            return minutes >= 0 && seconds >= 0 && isAtEnd();
        }
        return isAtEnd();
    }

    /** Returns -1 unless the next two characters are a number below 60. */
    private int scanMinutesOrSeconds() {
        int value = scanNumber(2);
        return lastNumberWidth == 2 && value < 60 ? value : -1;
    }

    private int scanNumber(int maxWidth) {
        int value = 0;
        for (lastNumberWidth = 0; lastNumberWidth < maxWidth && peek() >= '0' && peek() <= '9'; lastNumberWidth++) {
            value = value * 10 + text.charAt(position++) - '0';
        }
        return value;
    }

    private void skipSpaces() {
        while (!isAtEnd() && Character.isSpaceChar(peek())) {
            position++;
        }
    }

    private boolean skipCharacter(char expected) {
        return advanceIf(peek() == expected, 1);
    }

    private boolean skipOneOf(String expected) {
        return advanceIf(!isAtEnd() && expected.indexOf(peek()) >= 0, 1);
    }

    private boolean skipToken(String token) {
        return advanceIf(!isAtEnd() && text.regionMatches(true, position, token, 0, token.length()), token.length());
    }

    private boolean advanceIf(boolean isMatch, int length) {
        if (isMatch) {
            position += length;
        }
        return isMatch;
    }

    private char peek() {
        return isAtEnd() ? '\0' : text.charAt(position);
    }

    private boolean isAtEnd() {
        return position == text.length();
    }
}
