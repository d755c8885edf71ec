package dvdw.source.file.excel;

import java.util.ArrayList;
import java.util.List;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.CellValue;
import org.apache.poi.ss.usermodel.FormulaEvaluator;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;

/** An .xls formula must have a result, so a program that does not calculate saves a placeholder: 0 or empty text. */
final class XlsFormulas {
    private XlsFormulas() {}

    /** Whether every saved result is a placeholder, although some formula gives another result. */
    static boolean areUncalculated(HSSFWorkbook workbook) {
        List<Cell> formulas = new ArrayList<>();
        for (Sheet sheet : workbook) {
            for (Row row : sheet) {
                for (Cell cell : row) {
                    if (cell.getCellType() != CellType.FORMULA) {
                        continue;
                    }
                    if (!hasPlaceholderResult(cell)) {
                        return false;
                    }
                    formulas.add(cell);
                }
            }
        }
        if (formulas.isEmpty()) {
            return false;
        }
        FormulaEvaluator evaluator = workbook.getCreationHelper().createFormulaEvaluator();
        try {
            return !formulas.stream().allMatch(cell -> equalsSavedResult(evaluator.evaluate(cell), cell));
        } catch (RuntimeException | StackOverflowError e) {
            // POI lacks a function or a linked workbook, or the references are too deep: the result stays unconfirmed.
            return true;
        }
    }

    private static boolean hasPlaceholderResult(Cell formula) {
        return switch (formula.getCachedFormulaResultType()) {
            case NUMERIC -> formula.getNumericCellValue() == 0;
            case STRING -> formula.getStringCellValue().isEmpty();
            default -> false;
        };
    }

    private static boolean equalsSavedResult(CellValue result, Cell formula) {
        return result.getCellType() == formula.getCachedFormulaResultType()
                && (result.getCellType() == CellType.NUMERIC
                        ? result.getNumberValue() == 0
                        : result.getStringValue().isEmpty());
    }
}
