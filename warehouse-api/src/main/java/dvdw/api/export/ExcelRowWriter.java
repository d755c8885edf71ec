package dvdw.api.export;

import dvdw.analytics.excel.CellWriter;
import dvdw.analytics.excel.StreamedWorkbook;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.poi.ss.SpreadsheetVersion;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.streaming.SXSSFSheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.jspecify.annotations.Nullable;

/** Writes one sheet with a frozen header row. Fails rather than truncates if the result exceeds a limit of Excel. */
final class ExcelRowWriter implements RowWriter, AutoCloseable {
    private static final SpreadsheetVersion EXCEL = SpreadsheetVersion.EXCEL2007;
    private static final int COLUMN_WIDTH = 20;

    private final SXSSFWorkbook workbook = new StreamedWorkbook();
    private final SXSSFSheet sheet = workbook.createSheet("Rows");
    private final CellWriter cellWriter = new CellWriter(workbook, this::rejectLongText);
    private final OutputStream out;
    private final List<String> columns;
    private int rowCount;

    ExcelRowWriter(OutputStream out, List<String> columns) {
        this.out = out;
        this.columns = columns;
        sheet.setDefaultColumnWidth(COLUMN_WIDTH);
        sheet.createFreezePane(0, 1);
        write(columns);
    }

    @Override
    public void write(List<? extends @Nullable Object> values) {
        if (rowCount == EXCEL.getMaxRows()) {
            throw Failure.usage(
                    "A sheet holds " + EXCEL.getLastRowIndex() + " rows, and the query has more. Export to .csv.");
        }
        Row row = sheet.createRow(rowCount++);
        for (int columnIndex = 0; columnIndex < values.size(); columnIndex++) {
            Object value = values.get(columnIndex);
            if (value != null) {
                cellWriter.writeValue(row.createCell(columnIndex), value);
            }
        }
    }

    private String rejectLongText(Cell cell, String escapedText) {
        throw Failure.usage("Row " + rowCount + ", column " + columns.get(cell.getColumnIndex()) + " has "
                + escapedText.length() + " characters, and a cell holds at most " + CellWriter.MAX_TEXT_LENGTH
                + ". Shorten it in the query, or export to .csv.");
    }

    @Override
    public void finish() {
        try {
            workbook.write(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        workbook.close();
    }
}
