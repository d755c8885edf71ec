package dvdw.source.file.excel;

import static org.apache.poi.ss.usermodel.SheetVisibility.HIDDEN;
import static org.apache.poi.ss.usermodel.SheetVisibility.VERY_HIDDEN;
import static org.apache.poi.ss.usermodel.SheetVisibility.VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import java.io.IOException;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.apache.poi.ss.usermodel.Workbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(strings = {"xlsx", "xls"})
class HiddenSheetsTest extends WorkbookFixture {
    private final String extension;
    private final Workbook workbook;

    HiddenSheetsTest(String extension) throws IOException {
        this.extension = extension;
        this.workbook = createWorkbook(extension);
    }

    @Test
    void visibleSheetTakesPrecedenceOverHiddenCopies() throws IOException {
        addCountrySheet("country", VISIBLE, "Current");
        addCountrySheet("country (2)", HIDDEN, "Outdated");
        addCountrySheet("Countries", VERY_HIDDEN, "Outdated");
        writeWorkbook("shop." + extension, workbook);

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("1|Current");
        assertThat(result.warnings())
                .contains("shop." + extension
                        + ": hidden sheet country (2) was skipped, as another sheet or file contains country.");
    }

    @Test
    void unnamedVisibleSheetTakesPrecedenceInItsTablesWorkbook() throws IOException {
        addCountrySheet("Sheet1", VISIBLE, "Current");
        addCountrySheet("country", HIDDEN, "Outdated");
        addCountrySheet("Backup", HIDDEN, "Outdated");
        writeWorkbook("country." + extension, workbook);

        assertThat(readSource().rows()).containsExactly("1|Current");
    }

    @Test
    void hiddenSheetIsReadOnlyAsItsTablesSoleSource() throws IOException {
        addRow(workbook.createSheet("Summary"), "Amount", 12.5);
        addCountrySheet("country", HIDDEN, "Lookup");
        writeWorkbook("shop_2024-03-01." + extension, workbook);
        SourceFixture result = readSource();
        assertThat(result.rows()).containsExactly("1|Lookup");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("hidden sheet country is read"));

        writeFile("country.csv", "country_id,country\n1,Current\n");
        assertThat(readSource().rows()).containsExactly("1|Current");
    }

    private void addCountrySheet(String name, SheetVisibility visibility, String country) {
        Sheet sheet = workbook.createSheet(name);
        addRow(sheet, "country_id", "country");
        addRow(sheet, 1, country);
        workbook.setSheetVisibility(workbook.getSheetIndex(sheet), visibility);
    }
}
