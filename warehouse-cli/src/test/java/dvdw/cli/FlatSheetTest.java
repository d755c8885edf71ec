package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.cli.CliRunner.CommandResult;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.poi.xssf.extractor.XSSFExcelExtractor;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's "own data" section, on sample-data/flat-sheet. */
class FlatSheetTest {
    private static final Path SHEET = Path.of("../sample-data/flat-sheet/transactions.csv");

    private static CliRunner cli;
    private static CommandResult unmappedLoad;
    private static CommandResult mappedLoad;

    @BeforeAll
    static void draftMappingAndLoad(@TempDir Path home) {
        cli = CliRunner.withNewWarehouse(home);
        unmappedLoad = cli.runCommand("load", SHEET.getParent());
        cli.runSuccessfully("init", "--from", SHEET.getParent());
        mappedLoad = cli.runCommand("load");
    }

    @Test
    void unknownLayoutIsRefusedWithAPointerToInit() {
        assertThat(unmappedLoad.exitCode()).isEqualTo(2);
        assertThat(unmappedLoad.err()).contains("dvdw init --from SOURCE");
    }

    @Test
    void totalsEqualTheSheetsAlthoughReceiptNumbersOverlap() throws IOException {
        List<String> rows = Files.readAllLines(SHEET).stream().skip(1).toList();
        BigDecimal paid = rows.stream()
                .map(row -> new BigDecimal(row.substring(row.lastIndexOf(',') + 1)))
                .reduce(BigDecimal.ZERO, BigDecimal::add);

        assertThat(mappedLoad.exitCode()).as(mappedLoad.err()).isZero();
        assertThat(cli.fetchCsvRows("select count(*), count(returned_at) from dw.fact_rental"))
                .containsExactly(rows.size() + ","
                        + rows.stream().filter(row -> !row.contains(",,")).count());
        assertThat(cli.fetchCsvRows("select count(*), sum(revenue) from dw.fact_payment"))
                .containsExactly(rows.size() + "," + paid);
        assertThat(cli.fetchCsvRows(
                        "select rental_code from dw.fact_rental where rental_code like '%/R-00001' order by 1"))
                .containsExactly("1/R-00001", "2/R-00001");
        assertThat(cli.fetchCsvRows("select check_name from etl.quality_result where outcome <> 'passed'"))
                .isEmpty();
    }

    @Test
    void commandsAcceptAndShowTheShopsCodes() {
        assertThat(cli.runSuccessfully("history", "customer", "M-00041"))
                .containsSubsequence("2024-07-05 14:17", "city: Harrowmere -> Oldcombe");
        assertThat(cli.runSuccessfully("history", "copy", "DVD000001")).contains("film_id: Gentle Quartet");
        assertThat(cli.runSuccessfully("query", "churn-risk", "--format", "csv"))
                .contains("M-00037,Gita Garrow");
        assertThat(cli.runCommand("history", "customer", "M-99999").err()).contains("no customer M-99999");
    }

    @Test
    void reportHasACallListWithCodesAndNoMappedId() throws IOException {
        Path page = Path.of(cli.runSuccessfully("report", "--contacts").strip());

        assertThat(Files.readString(page))
                .contains("M-00037", "Gita Garrow", "555-0116")
                .doesNotContain("46116860");
        try (var workbook = new XSSFWorkbook(Files.newInputStream(page.resolveSibling("report.xlsx")))) {
            assertThat(new XSSFExcelExtractor(workbook).getText())
                    .contains("M-00037")
                    .doesNotContain("46116860");
        }
    }
}
