package dvdw.source.file.csv;

import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Splits a row of delimited text into cells. Beyond RFC 4180, it accepts spaces around a quoted value and {@code \"}
 * inside one; any other quote is a literal character. opencsv merges or corrupts the cells of such rows, and takes
 * about twice as long on quoted files.
 */
final class CsvTokenizer {
    private static final char QUOTE = '"';
    private static final Pattern BACKSLASH_ESCAPE = Pattern.compile("\\\\([\"\\\\])");

    private final char delimiter;
    private String[] cells = {};
    private int cellCount;
    private boolean hasIrregularQuote;

    CsvTokenizer(char delimiter) {
        this.delimiter = delimiter;
    }

    /** Returns null if {@code line} ends inside a quoted value. */
    String @Nullable [] splitLine(String line) {
        String[] lineCells = splitRow(line);
        return hasIrregularQuote && endsInsideQuotes(line, false) ? null : lineCells;
    }

    String[] splitRow(String row) {
        cells = new String[cellCount];
        cellCount = 0;
        hasIrregularQuote = false;
        int length = row.length();
        for (int start = 0, end; start <= length; start = end + 1) {
            end = -1;
            char first = start < length ? row.charAt(start) : delimiter;
            if (first == QUOTE) {
                end = readQuotedCell(row, start);
            } else if (first == ' ' && isQuote(row, skipSpaces(row, start))) {
                end = readQuotedCell(row, skipSpaces(row, start));
            }
            if (end < 0) {
                end = row.indexOf(delimiter, start);
                end = end < 0 ? length : end;
                addCell(row.substring(start, end));
            }
        }
        return cellCount == cells.length ? cells : Arrays.copyOf(cells, cellCount);
    }

    /** Whether {@code line} ends inside a quoted value. Only a quote at the start of a cell opens one. */
    boolean endsInsideQuotes(String line, boolean startsInside) {
        boolean isInside = startsInside;
        for (int index = line.indexOf(QUOTE); index >= 0; index = line.indexOf(QUOTE, index + 1)) {
            if (!isInside) {
                isInside = index == 0 || line.charAt(index - 1) == delimiter;
            } else if (isQuote(line, index + 1)) {
                index++;
            } else {
                isInside = false;
            }
        }
        return isInside;
    }

    /** Adds the cell and returns the index of its delimiter or the row's length; -1 if it is not validly quoted. */
    private int readQuotedCell(String row, int openingQuote) {
        int valueStart = openingQuote + 1;
        int closingQuote = row.indexOf(QUOTE, valueStart);
        if (closingQuote >= 0 && (closingQuote + 1 == row.length() || row.charAt(closingQuote + 1) == delimiter)) {
            addCell(row.substring(valueStart, closingQuote));
            return closingQuote + 1;
        }
        while (closingQuote >= 0 && isQuote(row, closingQuote + 1)) {
            closingQuote = row.indexOf(QUOTE, closingQuote + 2);
        }
        int end = closingQuote < 0 ? -1 : findCellEnd(row, closingQuote);
        if (end < 0) {
            hasIrregularQuote = true;
            return readBackslashEscapedCell(row, valueStart);
        }
        addCell(row.substring(valueStart, closingQuote).replace("\"\"", "\""));
        return end;
    }

    private int readBackslashEscapedCell(String row, int valueStart) {
        int closingQuote = valueStart;
        while (closingQuote < row.length() && row.charAt(closingQuote) != QUOTE) {
            closingQuote += row.charAt(closingQuote) == '\\' ? 2 : 1;
        }
        int end = closingQuote >= row.length() ? -1 : findCellEnd(row, closingQuote);
        if (end >= 0) {
            addCell(BACKSLASH_ESCAPE
                    .matcher(row.substring(valueStart, closingQuote))
                    .replaceAll("$1"));
        }
        return end;
    }

    /** Returns -1 if anything but spaces separates {@code closingQuote} from a delimiter or the end of the row. */
    private int findCellEnd(String row, int closingQuote) {
        int end = skipSpaces(row, closingQuote + 1);
        return end == row.length() || row.charAt(end) == delimiter ? end : -1;
    }

    private int skipSpaces(String row, int start) {
        int index = start;
        while (index < row.length() && row.charAt(index) == ' ' && delimiter != ' ') {
            index++;
        }
        return index;
    }

    private static boolean isQuote(String row, int index) {
        return index < row.length() && row.charAt(index) == QUOTE;
    }

    private void addCell(String value) {
        if (cellCount == cells.length) {
            cells = Arrays.copyOf(cells, 2 * cellCount + 1);
        }
        cells[cellCount++] = value;
    }
}
