package dvdw.analytics.report;

import dvdw.analytics.excel.CellText;
import dvdw.analytics.excel.CellWriter;
import dvdw.warehouse.MappedKey;
import java.math.BigDecimal;
import java.time.LocalDate;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.HorizontalAlignment;
import org.apache.poi.ss.usermodel.VerticalAlignment;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFColor;
import org.apache.poi.xssf.usermodel.XSSFFont;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Writes the cells of the report's workbook, in its fonts, colours and number formats. */
final class ReportCellWriter {
    static final byte[] ACCENT_COLOR = {0x0f, 0x76, 0x6e};

    private static final byte[] TEXT_COLOR = {0x14, 0x2b, 0x3a};
    private static final byte[] WHITE = {(byte) 0xff, (byte) 0xff, (byte) 0xff};

    private final XSSFWorkbook workbook;
    private final CellWriter cellWriter;
    private final ReportLocalizer localizer;
    private final String moneyFormat;

    ReportCellWriter(SXSSFWorkbook workbook, ReportLocalizer localizer) {
        this.workbook = workbook.getXSSFWorkbook();
        this.cellWriter = new CellWriter(workbook, (_, text) -> CellText.truncate(text, CellWriter.MAX_TEXT_LENGTH));
        this.localizer = localizer;
        moneyFormat = (localizer.currencySymbol().isEmpty() ? "" : '"' + localizer.currencySymbol() + '"') + "#,##0.00";
    }

    void writeMetricValue(Cell cell, MetricRow row, String column, ColumnFormat kind) {
        if (!row.hasValue(column)) {
            return;
        }
        switch (kind) {
            case TEXT, CODE -> writeText(cell, localizer.formatCell(row, column));
            case ID -> {
                if (row.getValue(column) instanceof MappedKey key) {
                    writeText(cell, key.code());
                } else {
                    cellWriter.writeValue(cell, row.getDecimal(column), "0");
                }
            }
            case NUMBER -> writeNumber(cell, row.getDecimal(column));
            case MONEY -> cellWriter.writeValue(cell, row.getDecimal(column), moneyFormat);
            case PERCENT -> cellWriter.writeValue(cell, row.getDecimal(column).movePointLeft(2), "0.0%");
            case DAY -> cellWriter.writeValue(cell, LocalDate.parse(row.getText(column)));
            case MONTH -> cellWriter.writeValue(cell, LocalDate.parse(row.getText(column)), "yyyy-mm");
        }
    }

    private void writeNumber(Cell cell, BigDecimal value) {
        cellWriter.writeValue(cell, value, value.scale() <= 0 ? "#,##0" : value.scale() == 1 ? "#,##0.0" : "#,##0.00");
    }

    void writeText(Cell cell, String text) {
        cellWriter.writeText(cell, text);
        cellWriter.applyStyle(cell, "indented text", style -> {
            style.setDataFormat(workbook.createDataFormat().getFormat(CellWriter.TEXT_FORMAT));
            // The indent separates the text from a right-aligned number in the previous column.
            style.setAlignment(HorizontalAlignment.LEFT);
            style.setIndention((short) 1);
        });
    }

    void writeParagraph(Cell cell, String text) {
        cellWriter.writeText(cell, text);
        cellWriter.applyStyle(cell, "paragraph", style -> {
            style.setQuotePrefixed(true);
            style.setWrapText(true);
            style.setVerticalAlignment(VerticalAlignment.TOP);
        });
    }

    void writeLabel(Cell cell, String text, int fontSize) {
        cellWriter.writeText(cell, text);
        cellWriter.applyStyle(cell, "label " + fontSize, style -> {
            style.setFont(createBoldFont(fontSize, TEXT_COLOR));
            style.setWrapText(true);
            style.setVerticalAlignment(VerticalAlignment.TOP);
        });
    }

    void writeHeading(Cell cell, String text, boolean isLeftAligned) {
        cellWriter.writeText(cell, text);
        cellWriter.applyStyle(cell, "heading " + isLeftAligned, style -> {
            style.setFont(createBoldFont(11, WHITE));
            style.setFillForegroundColor(new XSSFColor(TEXT_COLOR));
            style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
            style.setAlignment(isLeftAligned ? HorizontalAlignment.LEFT : HorizontalAlignment.CENTER);
            style.setIndention((short) (isLeftAligned ? 1 : 0));
            style.setVerticalAlignment(VerticalAlignment.CENTER);
        });
    }

    private XSSFFont createBoldFont(int fontSize, byte[] color) {
        XSSFFont font = workbook.createFont();
        font.setBold(true);
        font.setFontHeightInPoints((short) fontSize);
        font.setColor(new XSSFColor(color));
        return font;
    }
}
