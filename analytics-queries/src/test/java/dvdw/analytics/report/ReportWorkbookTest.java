package dvdw.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.analytics.AnalyticsFixture;
import dvdw.analytics.IrregularDataSet;
import dvdw.analytics.Language;
import dvdw.analytics.Metric;
import dvdw.load.SourceRowBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class ReportWorkbookTest {
    @AutoClose
    private static XSSFWorkbook workbook;

    @BeforeAll
    static void createDefaultWorkbook() throws IOException {
        workbook = createWorkbook(ReportRequest.LATEST);
    }

    private static XSSFWorkbook createWorkbook(ReportRequest request) throws IOException {
        var out = new ByteArrayOutputStream();
        Report.read(IrregularDataSet.FIXTURE.warehouse(), request).writeWorkbook(out);
        return new XSSFWorkbook(new ByteArrayInputStream(out.toByteArray()));
    }

    private static List<Cell> listCells(XSSFWorkbook workbook) {
        List<Cell> cells = new ArrayList<>();
        workbook.forEach(sheet -> sheet.forEach(row -> row.forEach(cells::add)));
        return cells;
    }

    private static String extractText(XSSFWorkbook workbook) {
        return String.join(
                "\n", listCells(workbook).stream().map(Cell::toString).toList());
    }

    @Test
    void filmRevenueSumsToTotalsMetric() {
        XSSFSheet films = workbook.getSheet("Films");
        BigDecimal revenue = BigDecimal.ZERO;
        for (int i = 1; i <= films.getLastRowNum(); i++) {
            revenue = revenue.add(BigDecimal.valueOf(films.getRow(i).getCell(4).getNumericCellValue()));
        }

        assertThat(revenue)
                .isEqualByComparingTo(IrregularDataSet.FIXTURE
                        .queryMetric(Metric.TOTALS, AnalyticsFixture.month("2024-02"), "revenue")
                        .getFirst());
    }

    @Test
    void sheetHasDateCellsFrozenHeaderFilterAndChart() {
        XSSFSheet trend = workbook.getSheet("Trend");
        Cell firstMonth = trend.getRow(1).getCell(0);

        assertThat(DateUtil.isCellDateFormatted(firstMonth)).isTrue();
        assertThat(firstMonth.getLocalDateTimeCellValue()).isEqualTo("2023-01-01T00:00");
        assertThat(trend.getPaneInformation().isFreezePane()).isTrue();
        assertThat(trend.getCTWorksheet().getAutoFilter().getRef()).isEqualTo("A1:H16");
        assertThat(trend.getDrawingPatriarch()
                        .getCharts()
                        .getFirst()
                        .getCTChart()
                        .xmlText())
                .contains("Trend!$D$2:$D$16");
    }

    @Test
    void summarySheetHasKpisAndFittedRowHeights() {
        XSSFSheet summary = workbook.getSheet("Summary");
        Map<String, Row> rowsByLabel = new HashMap<>();
        summary.forEach(row -> rowsByLabel.put(row.getCell(0).toString(), row));

        // Eight rentals a day: 29 days against 31, and against 28.
        assertThat(rowsByLabel.get("Rentals").getCell(1))
                .hasToString("232 · ▼ 6.5% on the month before · ▲ 3.6% on the year before");
        assertThat(rowsByLabel.get("Which films rent best?").getHeightInPoints())
                .isGreaterThan(2 * summary.getDefaultRowHeightInPoints());
    }

    @Test
    void storeAndFilmIdsAreFollowedByNameColumns() {
        List<String> rowTexts = new ArrayList<>();
        workbook.getSheet("Turnover")
                .forEach(row -> rowTexts.add(
                        row.getCell(0) + " " + row.getCell(1) + ", " + row.getCell(2) + " " + row.getCell(3)));

        assertThat(rowTexts).startsWith("Store id Store, Film id Film").contains("2.0 South, 2.0 =1+1");
    }

    @Test
    void sourceTextIsNotWrittenAsFormula() {
        assertThat(listCells(workbook)).extracting(Cell::getCellType).doesNotContain(CellType.FORMULA);
        assertThat(extractText(workbook).lines())
                .contains(IrregularDataSet.FORMULA_TITLE, IrregularDataSet.MARKUP_TITLE, "Film_x0041_3");
    }

    @Test
    void textAboveTheCellLimitIsTruncatedInCellsAndCharts() throws IOException {
        // The limit falls inside a surrogate pair of the title, and inside an escape of the category.
        String title = generateLetters(32_765) + "🎬".repeat(200);
        String category = generateLetters(32_763) + "_x0041_";
        var out = new ByteArrayOutputStream();
        try (var fixture = new AnalyticsFixture()) {
            fixture.add(SourceRowBuilder.film(1, title), AnalyticsFixture.copy(1, 1, 1), SourceRowBuilder.customer(1))
                    .add(SourceRowBuilder.category(1, category), SourceRowBuilder.filmCategory(1, 1))
                    .add(
                            SourceRowBuilder.store(3).with("name", generateLetters(33_000)),
                            AnalyticsFixture.copy(2, 1, 3))
                    .addRentals(1, 1, "2024-02-01", 1, "2.99")
                    .addRentals(1, 2, "2024-02-29", 1, "2.99")
                    .load();
            Report.read(fixture.warehouse(), ReportRequest.LATEST).writeWorkbook(out);
        }

        try (var workbook = new XSSFWorkbook(new ByteArrayInputStream(out.toByteArray()))) {
            assertThat(extractText(workbook).lines())
                    .contains(
                            generateLetters(32_765) + "…",
                            generateLetters(32_763) + "…",
                            generateLetters(32_766) + "…");
            assertThat(workbook.getSheet("Films")
                            .getDrawingPatriarch()
                            .getCharts()
                            .getFirst()
                            .getCTChart()
                            .xmlText())
                    .contains(">" + generateLetters(254) + "…<");
        }
    }

    /** Seeded, so shorter results are prefixes of longer ones. POI refuses to read a very repetitive sheet. */
    private static String generateLetters(int length) {
        return new Random(1)
                .ints(length, 'a', 'z')
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    @Test
    void contactsAppearOnlyOnRequestAndOnlyForTheStoresOwnCustomers() throws IOException {
        assertThat(extractText(workbook)).contains("Northerner").doesNotContain("@example.com", "555-01");
        try (var storeWorkbook = createWorkbook(ReportRequest.LATEST
                .about(null, 2L, null)
                .includingContacts(true)
                .withLanguage(Language.ZH))) {
            assertThat(storeWorkbook.getSheet("回访名单")).isNotNull();
            assertThat(extractText(storeWorkbook))
                    .contains("Southerner", "customer2@example.com", "到店间隔")
                    .doesNotContain("Northerner")
                    .doesNotContainPattern("customer\\d*[13579]@");
        }
    }
}
