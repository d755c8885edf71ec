package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.parse.ErrorCells;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ref.SoftReference;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.formula.eval.ErrorEval;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.util.CellRangeAddress;
import org.jspecify.annotations.Nullable;

/** An Excel 97 workbook. A sheet has at most 65,536 rows, so the file is loaded into memory. */
final class XlsWorkbook implements Workbook {
    private final ExportFile file;
    private final Map<String, Grid> sheets = new LinkedHashMap<>();
    private final Set<String> hiddenSheetNames = new HashSet<>();

    /** A soft reference, so that only the workbooks being read occupy the heap. */
    private SoftReference<HSSFWorkbook> content = new SoftReference<>(null);

    private XlsWorkbook(ExportFile file) {
        this.file = file;
    }

    static Workbook open(ExportFile file) throws IOException {
        if (Files.size(file.path()) > InputSizeLimits.MAX_XLS_BYTES) {
            throw Workbook.createSizeLimitError(file);
        }
        XlsWorkbook workbook = new XlsWorkbook(file);
        HSSFWorkbook content = workbook.getContent();
        LocalDate dayZero = CellFormat.getDayZero(content.getInternalWorkbook().isUsing1904DateWindowing());
        boolean isUncalculated = XlsFormulas.areUncalculated(content);
        for (int index = 0; index < content.getNumberOfSheets(); index++) {
            String name = content.getSheetName(index);
            workbook.sheets.put(name, new XlsSheet(workbook, name, dayZero, isUncalculated));
            if (content.getSheetVisibility(index) != SheetVisibility.VISIBLE) {
                workbook.hiddenSheetNames.add(name);
            }
        }
        return workbook;
    }

    private synchronized HSSFWorkbook getContent() {
        HSSFWorkbook cached = content.get();
        if (cached == null) {
            try (InputStream in = Files.newInputStream(file.path())) {
                cached = new HSSFWorkbook(in, false);
            } catch (IOException | RuntimeException e) {
                // POI reports a damaged or encrypted file with many kinds of exception.
                throw Workbook.createDamagedFileError(file);
            }
            content = new SoftReference<>(cached);
        }
        return cached;
    }

    @Override
    public Map<String, Grid> getSheets() {
        return sheets;
    }

    @Override
    public boolean isHidden(String sheetName) {
        return hiddenSheetNames.contains(sheetName);
    }

    @Override
    public void close() {
        content.clear();
    }

    private record XlsSheet(XlsWorkbook workbook, String name, LocalDate dayZero, boolean isUncalculated)
            implements Grid {
        @Override
        public void scan(Visitor visitor) {
            Map<Short, CellFormat> formats = new HashMap<>();
            Sheet sheet = workbook.getContent().getSheet(name);
            MergedCells mergedCells = readMergedCells(sheet);
            Visitor fillingVisitor = MergedCells.fillDown(visitor, () -> mergedCells);
            for (Row row : sheet) {
                @Nullable String[] cells = new String[Math.max(0, row.getLastCellNum())];
                row.forEach(cell -> cells[cell.getColumnIndex()] = formatCell(cell, formats));
                if (!fillingVisitor.row(row.getRowNum() + 1L, cells)) {
                    return;
                }
            }
        }

        private MergedCells readMergedCells(Sheet sheet) {
            MergedCells.Builder ranges = new MergedCells.Builder(workbook.file);
            for (CellRangeAddress range : sheet.getMergedRegions()) {
                ranges.addRange(range.getFirstColumn(), range.getFirstRow() + 1, range.getLastRow() + 1);
            }
            return ranges.build();
        }

        private @Nullable String formatCell(Cell cell, Map<Short, CellFormat> formats) {
            if (isUncalculated && cell.getCellType() == CellType.FORMULA) {
                return ErrorCells.NO_SAVED_VALUE;
            }
            CellType type =
                    cell.getCellType() == CellType.FORMULA ? cell.getCachedFormulaResultType() : cell.getCellType();
            return switch (type) {
                case STRING -> cell.getStringCellValue();
                case BOOLEAN -> Boolean.toString(cell.getBooleanCellValue());
                case ERROR -> Workbook.normalizeError(ErrorEval.getText(cell.getErrorCellValue()));
                case NUMERIC -> {
                    CellStyle style = cell.getCellStyle();
                    yield formats.computeIfAbsent(
                                    style.getDataFormat(), id -> CellFormat.of(id, style.getDataFormatString()))
                            .formatNumber(cell.getNumericCellValue(), dayZero);
                }
                default -> null;
            };
        }
    }
}
