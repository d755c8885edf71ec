package dvdw.analytics.excel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;

class CellWriterTest {
    static final List<Arguments> VALUES = List.of(
            arguments(true, CellType.BOOLEAN, "TRUE"),
            arguments(0.1f, CellType.NUMERIC, "0.1"),
            arguments(new BigDecimal("4.99"), CellType.NUMERIC, "4.99"),
            arguments(1_000_000_000_000_001L, CellType.STRING, "1000000000000001"),
            arguments(new BigDecimal("1E+16"), CellType.STRING, "10000000000000000"),
            arguments(Double.NaN, CellType.STRING, "NaN"),
            arguments(LocalDate.of(1900, 3, 1), CellType.NUMERIC, "1900-03-01"),
            arguments(LocalDate.of(1899, 12, 31), CellType.STRING, "1899-12-31"),
            arguments(LocalDateTime.of(2024, 2, 29, 13, 5), CellType.NUMERIC, "2024-02-29 13:05:00"),
            arguments("=1+1", CellType.STRING, "=1+1"));

    @ParameterizedTest
    @FieldSource("VALUES")
    void valueKeepsItsTypeOnlyIfExcelCanRepresentIt(Object value, CellType expectedType, String expectedText)
            throws IOException {
        try (var workbook = new StreamedWorkbook()) {
            Cell cell = workbook.createSheet().createRow(0).createCell(0);

            new CellWriter(workbook, (_, text) -> text).writeValue(cell, value);

            assertThat(cell.getCellType()).isEqualTo(expectedType);
            assertThat(new DataFormatter(Locale.ROOT).formatCellValue(cell)).isEqualTo(expectedText);
        }
    }
}
