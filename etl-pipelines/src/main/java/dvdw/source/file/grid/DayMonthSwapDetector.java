package dvdw.source.file.grid;

import dvdw.source.spi.RowSink;
import dvdw.warehouse.Failure;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Detects swapped days and months in one column of a sheet. A month-first spreadsheet converts 03/06/2005 (3 June) to
 * a date in March, and leaves 15/06/2005 as text. So every date cell is swappable, and no text cell is.
 */
final class DayMonthSwapDetector {
    private static final Pattern DATE_CELL = Pattern.compile("\\d{4}-(\\d\\d)-(\\d\\d)T");
    private static final Pattern TEXT_CELL = Pattern.compile("\\s*(\\d\\d?)[/.-](\\d\\d?)[/.-]\\d\\d(\\d\\d)?");
    private static final int MAX_MONTH = 12;

    private final String column;
    private final int cellIndex;
    private boolean isRuledOut;
    private @Nullable String dateExample;
    private @Nullable String textExample;

    DayMonthSwapDetector(String column, int cellIndex) {
        this.column = column;
        this.cellIndex = cellIndex;
    }

    void inspectRow(long line, @Nullable String[] cells) {
        String cell = RowSink.getCell(cells, cellIndex);
        if (isRuledOut || cell == null) {
            return;
        }
        Matcher date = DATE_CELL.matcher(cell);
        Matcher text = TEXT_CELL.matcher(cell);
        if (date.lookingAt()) {
            isRuledOut = !isSwappable(date);
            if (dateExample == null && !date.group(1).equals(date.group(2))) {
                dateExample = cell.substring(0, date.end(2)) + " in line " + line;
            }
        } else if (text.lookingAt()) {
            isRuledOut = isSwappable(text);
            if (textExample == null) {
                textExample = '"' + text.group() + "\" in line " + line;
            }
        }
    }

    private static boolean isSwappable(Matcher date) {
        return Integer.parseInt(date.group(1)) <= MAX_MONTH && Integer.parseInt(date.group(2)) <= MAX_MONTH;
    }

    /** Call after the last row. */
    void refuseIfSwapped(String extractName) {
        if (!isRuledOut && dateExample != null && textExample != null) {
            throw Failure.refused(extractName + ": " + column + " contains dates up to the 12th of a month, such as "
                    + dateExample + ", and text for later days, such as " + textExample + ". The spreadsheet has"
                    + " probably swapped day and month in those dates. Load the file that it was imported from or, if"
                    + " the dates are correct, convert the text cells to dates.");
        }
    }
}
