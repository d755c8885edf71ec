package dvdw.analytics.excel;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFCellStyle;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/**
 * Writes booleans, numbers and dates as Excel's own types. Any other value, and any that Excel cannot represent,
 * becomes text, which is never evaluated as a formula.
 */
public final class CellWriter {
    public static final int MAX_TEXT_LENGTH = SpreadsheetVersion.EXCEL2007.getMaxTextLength();

    /** With this format, "=1+1" remains text even after a user edits the cell. */
    public static final String TEXT_FORMAT = "@";

    private static final String GENERAL_FORMAT = "General";
    private static final int MIN_YEAR = 1900;
    private static final int MAX_YEAR = 9999;

    /** Excel keeps 15 significant digits, so a longer id would lose its last ones as a number. */
    private static final double MIN_INEXACT_NUMBER = 1e15;

    /** Handles text longer than {@link #MAX_TEXT_LENGTH}: returns a shorter replacement, or throws. */
    public interface OverflowHandler {
        String handleOverflow(Cell cell, String escapedText);
    }

    private final XSSFWorkbook workbook;
    private final OverflowHandler overflowHandler;
    private final Map<String, XSSFCellStyle> stylesByName = new HashMap<>();

    public CellWriter(SXSSFWorkbook workbook, OverflowHandler overflowHandler) {
        this.workbook = workbook.getXSSFWorkbook();
        this.overflowHandler = overflowHandler;
    }

    /** Writes {@code value} in the default format of its type. */
    public void writeValue(Cell cell, Object value) {
        writeValue(
                cell,
                value,
                switch (value) {
                    case LocalDate _ -> "yyyy-mm-dd";
                    case LocalDateTime _ -> "yyyy-mm-dd hh:mm:ss";
                    default -> GENERAL_FORMAT;
                });
    }

    /** {@code format} is an Excel number format. It is ignored if the value becomes text. */
    public void writeValue(Cell cell, Object value, String format) {
        switch (value) {
            case Boolean bool -> cell.setCellValue(bool);
            // Widening 0.1f to a double would give 0.10000000149.
            case Float number when isSupported(number) -> cell.setCellValue(Double.parseDouble(number.toString()));
            case Number number when isSupported(number) -> cell.setCellValue(number.doubleValue());
            case LocalDate date when isSupportedYear(date.getYear()) -> cell.setCellValue(date);
            case LocalDateTime timestamp when isSupportedYear(timestamp.getYear()) -> cell.setCellValue(timestamp);
            default -> {
                writeText(cell, value instanceof BigDecimal number ? number.toPlainString() : value.toString());
                return;
            }
        }
        if (!format.equals(GENERAL_FORMAT)) {
            applyFormat(cell, format);
        }
    }

    public void writeText(Cell cell, String text) {
        String escapedText = CellText.escape(text);
        cell.setCellValue(
                escapedText.length() > MAX_TEXT_LENGTH
                        ? overflowHandler.handleOverflow(cell, escapedText)
                        : escapedText);
        applyFormat(cell, TEXT_FORMAT);
    }

    /** Creates one style per {@code name}, because a workbook has a limit of 64,000 styles. */
    public void applyStyle(Cell cell, String name, Consumer<XSSFCellStyle> initializer) {
        cell.setCellStyle(stylesByName.computeIfAbsent(name, _ -> {
            XSSFCellStyle style = workbook.createCellStyle();
            initializer.accept(style);
            return style;
        }));
    }

    private void applyFormat(Cell cell, String format) {
        applyStyle(
                cell,
                format,
                style -> style.setDataFormat(workbook.createDataFormat().getFormat(format)));
    }

    private static boolean isSupported(Number number) {
        return Math.abs(number.doubleValue()) < MIN_INEXACT_NUMBER;
    }

    private static boolean isSupportedYear(int year) {
        return year >= MIN_YEAR && year <= MAX_YEAR;
    }
}
