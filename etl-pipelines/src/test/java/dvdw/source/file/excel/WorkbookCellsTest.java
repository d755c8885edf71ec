package dvdw.source.file.excel;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.SourceFixture;
import java.io.IOException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookCellsTest extends WorkbookFixture {
    private static final String NO_SAVED_VALUE = "#FORMULA WITH NO SAVED VALUE is a spreadsheet error value";

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void errorCellsAreRejectedInTextColumns(String extension) throws IOException {
        Workbook workbook = createWorkbook(extension);
        Sheet sheet = createCountrySheet(workbook, FormulaError.NA, "=1/0", "#1 Island");
        workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
        writeWorkbook("shop." + extension, sheet.getWorkbook());

        SourceFixture result = readSource();

        assertThat(result.rows()).containsExactly("3|#1 Island");
        assertThat(result.rejects())
                .containsExactly(
                        "2: country #N/A is a spreadsheet error value",
                        "3: country #DIV/0! is a spreadsheet error value");
    }

    @Test
    void errorCellWithAnUnknownNameIsRejected() throws IOException {
        writeWorkbook(
                "shop.xlsx",
                createCountrySheet(new XSSFWorkbook(), FormulaError.NA).getWorkbook());
        rewriteSheetXml("shop.xlsx", UTF_8, xml -> xml.replace("#N/A", "#FUTURE!"));

        assertThat(readSource().rejects()).containsExactly("2: country #UNKNOWN! is a spreadsheet error value");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void uncalculatedFormulaIsRejectedButACalculatedZeroIsNot(String extension) throws IOException {
        writeWorkbook(
                "shop." + extension,
                createCountrySheet(createWorkbook(extension), "=\"Pe\"&\"ru\"").getWorkbook());
        assertThat(readSource().rejects()).containsExactly("2: country " + NO_SAVED_VALUE);

        Workbook calculated =
                createCountrySheet(createWorkbook(extension), "=2-2").getWorkbook();
        calculated.getCreationHelper().createFormulaEvaluator().evaluateAll();
        writeWorkbook("shop." + extension, calculated);
        assertThat(readSource().rows()).containsExactly("1|0");
    }

    @Test
    void placeholderResultsOfOtherWritersAreRejected() throws IOException {
        Workbook workbook = createCountrySheet(new XSSFWorkbook(), "=A1", "=A2", "=A3", "=A4")
                .getWorkbook();
        workbook.setForceFormulaRecalculation(true);
        writeWorkbook("shop.xlsx", workbook);
        rewriteSheetXml(
                "shop.xlsx",
                UTF_8,
                xml -> xml.replace("<f>A1</f>", "<f>A1</f><v>0</v>")
                        .replace("><f>A2</f>", " t=\"str\"><f>A2</f>")
                        .replace("><f>A3</f>", " t=\"str\"><f>A3</f><v/>")
                        .replace("<f>A4</f>", "<f>A4</f><v>3</v>"));

        SourceFixture result = readSource();

        assertThat(result.rejects()).containsExactly("2: country " + NO_SAVED_VALUE, "3: country " + NO_SAVED_VALUE);
        assertThat(result.rows()).containsExactly("3", "4|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void mergedValueFillsItsRowsButNotItsOtherColumns(String extension) throws IOException {
        Workbook workbook = createWorkbook(extension);
        Sheet sheet = workbook.createSheet("rental");
        addRow(sheet, "Rentals in June");
        addRow(sheet, "rental_id", "rental_date", "inventory_id", "customer_id", "staff_id", "return_date");
        addRow(sheet, 1, "2005-06-03", 11, 7, 2, LocalDateTime.parse("2005-06-20T09:00"));
        addRow(sheet, 2, "2005-06-03", 12, "", 2);
        addRow(sheet, 3, "2005-06-03", 13, null, 2);
        addRow(sheet, 4, "2005-06-04", 14, 8, 2);
        addRow(sheet);
        addRow(sheet, "Printed by Ann");
        mergeRanges(sheet, "A1:F1", "D3:D5", "F3:F4", "A6:A7", "B6:B7", "A8:F8");
        writeWorkbook("shop." + extension, workbook);

        SourceFixture result = readSource();

        assertThat(result.rows())
                .containsExactly(
                        "1|2005-06-03T00:00:00Z|11|7|2|2005-06-20T09:00:00Z",
                        "2|2005-06-03T00:00:00Z|12|7|2|2005-06-20T09:00:00Z",
                        "3|2005-06-03T00:00:00Z|13|7|2",
                        "4|2005-06-04T00:00:00Z|14|8|2");
        assertThat(result.rejects()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void mergedRangesAreFoundThroughoutALargeSheet(boolean isPrefixedUtf16) throws IOException {
        Workbook workbook = new SXSSFWorkbook();
        Sheet sheet = createCountrySheet(workbook);
        // Enough ranges to cross several of the scanner's chunks. The third row of each group stays empty.
        List<Integer> ids = IntStream.range(0, 12_000).boxed().toList();
        ids.forEach(id -> addRow(sheet, id, id % 3 == 0 ? "Land " + id : null));
        writeWorkbook("shop.xlsx", workbook);
        StringBuilder ranges = new StringBuilder("</sheetData><mergeCells>");
        ids.reversed().stream()
                .filter(id -> id % 3 == 0)
                .forEach(id -> ranges.append("<mergeCell ref='B" + (id + 2) + ":B" + (id + 3) + "'/>"));
        rewriteSheetXml("shop.xlsx", isPrefixedUtf16 ? UTF_16 : UTF_8, xml -> {
            String merged = xml.replace("</sheetData>", ranges + "</mergeCells>");
            return isPrefixedUtf16 ? merged.replaceAll("<(/?)(?=\\w)", "<$1x:").replace("xmlns=", "xmlns:x=") : merged;
        });

        assertThat(readSource().rows())
                .isEqualTo(ids.stream()
                        .map(id -> id % 3 == 2 ? id.toString() : id + "|Land " + (id - id % 3))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "2020-03-01T22:53:29.99999979045242400, 2020-03-01T22:53:30Z",
        "2020-02-29T23:59:59.999999999999999, 2020-03-01T00:00:00Z",
        "2020-03-01T10:00:00.25000012572854750, 2020-03-01T10:00:00.250Z",
        "2020-03-01T10:00:00.000000209547576+08:00, 2020-03-01T02:00:00Z",
        "2020-03-01, 2020-03-01T00:00:00Z"
    })
    void isoDateCellIsRoundedToMilliseconds(String saved, String expected) throws IOException {
        Workbook workbook = new XSSFWorkbook();
        Sheet sheet = workbook.createSheet("country");
        addRow(sheet, "country_id", "country", "last_update");
        addRow(sheet, 1, "Peru", 0);
        writeWorkbook("shop.xlsx", workbook);
        rewriteSheetXml(
                "shop.xlsx",
                UTF_8,
                xml -> xml.replaceFirst("<c r=\"C2\".*?</c>", "<c r=\"C2\" t=\"d\"><v>" + saved + "</v></c>")
                        .replace("schemas.openxmlformats.org/spreadsheetml/2006", "purl.oclc.org/ooxml/spreadsheetml"));

        assertThat(readSource().rows()).containsExactly("1|Peru|" + expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            00000\\-0000                    | 21341234  | 021341234
            0#" "##" "##" "##" "##          | 612345678 | 0612345678
            [<=99999]00000;00000\\-0000     | 2134      | 02134
            [<=99999]00000;00000\\-0000     | 21341234  | 021341234
            "0"#                            | 207946001 | 0207946001
            \\(\\00\\)\\ 0000               | 12345     | 012345
            [$-409][Red]00000_);\\(0\\);"-" | 501       | 00501
            "0"General                      | 207946001 | 0207946001
            0##                             | 5         | 05
            "020-"#                         | 7946      | 7946
            [<=9999999]###\\-####;000000000 | 5550      | 5550
            00000                           | -12       | -12
            00000                           | 1234567   | 1234567
            0.000                           | 7         | 7
            0E+00                           | 7         | 7
            """)
    void numberFormatSuppliesLeadingZeros(String formatCode, long number, String expected) throws IOException {
        for (String extension : List.of("xlsx", "xls")) {
            Sheet sheet = createCountrySheet(createWorkbook(extension), number);
            setFormat(sheet.getRow(1).getCell(1), formatCode);
            writeWorkbook("country." + extension, sheet.getWorkbook());

            assertThat(readSource(exportDirectory.resolve("country." + extension))
                            .rows())
                    .containsExactly("1|" + expected);
        }
    }

    /** Numbers the countries from 1. */
    private static Sheet createCountrySheet(Workbook workbook, Object... countries) {
        Sheet sheet = workbook.createSheet("country");
        addRow(sheet, "country_id", "country");
        for (Object country : countries) {
            addRow(sheet, sheet.getLastRowNum() + 1, country);
        }
        return sheet;
    }

    private static void mergeRanges(Sheet sheet, String... ranges) {
        for (String range : ranges) {
            sheet.addMergedRegion(CellRangeAddress.valueOf(range));
        }
    }
}
