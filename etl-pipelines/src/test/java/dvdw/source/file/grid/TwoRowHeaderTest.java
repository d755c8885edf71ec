package dvdw.source.file.grid;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import dvdw.source.file.ExportFixture;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TwoRowHeaderTest extends ExportFixture {
    private static final String ROW = "1,7,2,76,2.99,2005-06-03 11:30";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "payment_id,People,,rental_id,amount,payment_date\n,customer_id,staff_id,,,",
                "Payment,Customer,Staff,Rental,Payment,\nID,ID,ID,ID,Amount,Date",
                "Takings\nKeys,,,,Details,\npayment_id,customer_id,staff_id,rental_id,amount,payment_date"
            })
    void combinesTwoRowsOfACsvFile(String header) throws IOException {
        writeFile("payment.csv", header + "\n" + ROW + "\n");

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly(PAYMENTS[0]);
        assertThat(result.rejects()).isEmpty();
    }

    @Test
    void combinesMergedCells() throws IOException {
        String[] rows = {
            "Payment ID,Customer,,Staff ID,Rental ID,Amount,Payment date", ",Name,ID", "1,Ann" + ROW.substring(1)
        };
        try (var workbook = new XSSFWorkbook();
                OutputStream out = Files.newOutputStream(exportDirectory.resolve("payment.xlsx"))) {
            var sheet = workbook.createSheet();
            for (int rowIndex = 0; rowIndex < rows.length; rowIndex++) {
                var row = sheet.createRow(rowIndex);
                String[] cells = rows[rowIndex].split(",", -1);
                for (int index = 0; index < cells.length; index++) {
                    row.createCell(index).setCellValue(cells[index]);
                }
            }
            for (String range : new String[] {"A1:A2", "B1:C1", "D1:D2", "E1:E2", "F1:F2", "G1:G2"}) {
                sheet.addMergedRegion(CellRangeAddress.valueOf(range));
            }
            workbook.write(out);
        }

        assertThat(readSource().rows()).containsExactly(PAYMENTS[0]);
    }

    @Test
    void dataRowWithAColumnNameAsValueIsNotAHeader() throws IOException {
        writeFile("film.csv", "film_id,title,keyword\n1,Tall,Length\n");
        writeFile("actor.csv", "actor_id,first_name,note\nA-1,Ann,Last name\n");

        SourceFixture result = readSource();

        assertThat(result.rows()).contains("1|Tall");
        assertThat(result.rows().size() + result.rejects().size()).isEqualTo(2);
    }
}
