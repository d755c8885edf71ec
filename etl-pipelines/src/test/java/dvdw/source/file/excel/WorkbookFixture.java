package dvdw.source.file.excel;

import dvdw.source.file.ExportFixture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.function.UnaryOperator;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;

/** Writes workbooks into the export directory. */
abstract class WorkbookFixture extends ExportFixture {
    static final Object[] HEADER = PAYMENT_HEADER.strip().split(",");

    static Workbook createWorkbook(String extension) throws IOException {
        return WorkbookFactory.create(extension.equals("xlsx"));
    }

    /** Edits the XML of the first sheet of a saved .xlsx file, for forms that POI does not write. */
    void rewriteSheetXml(String fileName, Charset charset, UnaryOperator<String> edit) throws IOException {
        rewritePart(fileName, "xl/worksheets/sheet1.xml", charset, edit);
    }

    void rewritePart(String fileName, String partName, Charset charset, UnaryOperator<String> edit) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(exportDirectory.resolve(fileName))) {
            Path part = zip.getPath(partName);
            Files.writeString(part, edit.apply(Files.readString(part)).replace("UTF-8", charset.name()), charset);
        }
    }

    static void addRow(Sheet sheet, Object... values) {
        Row row = sheet.createRow(sheet.getLastRowNum() + 1);
        for (int column = 0; column < values.length; column++) {
            Object value = values[column];
            Cell cell = row.createCell(column);
            switch (value) {
                case Number number -> cell.setCellValue(number.doubleValue());
                case FormulaError error -> cell.setCellErrorValue(error.getCode());
                case Boolean bool -> cell.setCellValue(bool);
                case LocalDateTime time -> {
                    cell.setCellValue(time);
                    setFormat(cell, "dd/mm/yyyy");
                }
                case String text when text.startsWith("=") -> cell.setCellFormula(text.substring(1));
                case null, default -> cell.setCellValue((String) value);
            }
        }
    }

    static void setFormat(Cell cell, String formatCode) {
        Workbook workbook = cell.getSheet().getWorkbook();
        CellStyle style = workbook.createCellStyle();
        style.setDataFormat(workbook.createDataFormat().getFormat(formatCode));
        cell.setCellStyle(style);
    }

    void writeWorkbook(String name, Workbook workbook) throws IOException {
        try (workbook;
                OutputStream out = Files.newOutputStream(exportDirectory.resolve(name))) {
            workbook.write(out);
        }
    }
}
