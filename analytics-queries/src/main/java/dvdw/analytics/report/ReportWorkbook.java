package dvdw.analytics.report;

import dvdw.analytics.Metric;
import dvdw.analytics.MetricDictionary;
import dvdw.analytics.excel.StreamedWorkbook;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.poi.common.usermodel.HyperlinkType;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;

/** The report as a workbook: a summary, a sheet per metric, and the dictionary. */
final class ReportWorkbook {
    private static final int MAX_ROWS = 10_000;
    private static final int WIDTH_SAMPLE_SIZE = 200;
    private static final int MAX_COLUMN_WIDTH = 70;
    private static final int MAX_ROW_HEIGHT = 409;
    private static final int POINTS_PER_LINE = 15;
    private static final int UNITS_PER_CHARACTER = 256;

    private final SXSSFWorkbook workbook;
    private final ReportData data;
    private final ReportLocalizer localizer;
    private final ReportCellWriter cellWriter;

    private ReportWorkbook(SXSSFWorkbook workbook, ReportData data, ReportLocalizer localizer) {
        this.workbook = workbook;
        this.data = data;
        this.localizer = localizer;
        this.cellWriter = new ReportCellWriter(workbook, localizer);
    }

    static void write(ReportData data, ReportLocalizer localizer, Summary summary, OutputStream out)
            throws IOException {
        try (var workbook = new StreamedWorkbook()) {
            var writer = new ReportWorkbook(workbook, data, localizer);
            List<MetricDictionary.Entry> dictionary = data.createDictionary().listEntries();
            workbook.getXSSFWorkbook().getProperties().getCoreProperties().setCreator("dvdw");
            writer.writeSummary(summary);
            writer.writeDictionary(dictionary);
            dictionary.forEach(writer::writeMetric);
            writer.writeRows(
                    writer.createTableSheet(localizer.formatMessage("section.quality"), data.findings()),
                    data.findings());
            workbook.write(out);
        }
    }

    private Sheet createSheet(String name) {
        Sheet sheet = workbook.createSheet(name);
        sheet.getPrintSetup().setLandscape(true);
        sheet.getPrintSetup().setFitHeight((short) 0);
        sheet.setFitToPage(true);
        return sheet;
    }

    private void writeSummary(Summary summary) {
        Sheet sheet = createSheet(localizer.formatMessage("sheet.summary"));
        sheet.setDisplayGridlines(false);
        sheet.setColumnWidth(0, 34 * UNITS_PER_CHARACTER);
        sheet.setColumnWidth(1, 110 * UNITS_PER_CHARACTER);
        var titleRow = sheet.createRow(0);
        cellWriter.writeLabel(titleRow.createCell(0), summary.title(), 18);
        cellWriter.writeLabel(titleRow.createCell(1), summary.storeLabel(), 18);
        titleRow.setHeightInPoints(2 * POINTS_PER_LINE);
        appendSummaryRow(sheet, localizer.formatMessage("report"), summary.freshness());
        summary.caveats()
                .forEach(caveat -> appendSummaryRow(sheet, localizer.formatMessage("section.caveats"), caveat));
        appendSummaryRow(sheet, "", "");
        summary.kpis().forEach(kpi -> appendSummaryRow(sheet, kpi.label(), formatKpi(kpi)));
        appendSummaryRow(sheet, "", "");
        for (Summary.Answer answer : summary.answers()) {
            appendSummaryRow(sheet, answer.question(), answer.headline() + "\n" + answer.detail());
        }
        var recommendationsHeader = sheet.createRow(sheet.getLastRowNum() + 2);
        cellWriter.writeLabel(recommendationsHeader.createCell(0), localizer.formatMessage("section.week"), 14);
        cellWriter.writeParagraph(recommendationsHeader.createCell(1), summary.asOfLabel());
        recommendationsHeader.setHeightInPoints(2 * POINTS_PER_LINE);
        for (Summary.Recommendation recommendation : summary.recommendations()) {
            appendSummaryRow(sheet, recommendation.title(), recommendation.leadText());
            recommendation
                    .items()
                    .forEach(item -> appendSummaryRow(
                            sheet,
                            "",
                            Stream.of(item.subject(), item.amount(), item.detail())
                                    .filter(text -> !text.isEmpty())
                                    .collect(Collectors.joining(" · "))));
        }
    }

    private void appendSummaryRow(Sheet sheet, String label, String text) {
        var row = sheet.createRow(sheet.getLastRowNum() + 1);
        cellWriter.writeLabel(row.createCell(0), label, 11);
        cellWriter.writeParagraph(row.createCell(1), text);
        fitRowHeight(row);
    }

    private static String formatKpi(Summary.Kpi kpi) {
        return kpi.changes().stream()
                .map(change -> " · " + change.arrow() + " " + change.percent() + " " + change.comparisonLabel())
                .reduce(kpi.value(), String::concat);
    }

    /** Sets the height explicitly: not every spreadsheet program fits rows to wrapped text when it opens a file. */
    private static void fitRowHeight(Row row) {
        int maxLineCount = 1;
        for (Cell cell : row) {
            // 10% of the width is a margin for word wrapping and bold text.
            int availableWidth = row.getSheet().getColumnWidth(cell.getColumnIndex()) / UNITS_PER_CHARACTER * 9 / 10;
            int lineCount = cell.getStringCellValue()
                    .lines()
                    .mapToInt(line -> estimateWidth(line) / availableWidth + 1)
                    .sum();
            maxLineCount = Math.max(maxLineCount, lineCount);
        }
        row.setHeightInPoints(Math.min(maxLineCount * POINTS_PER_LINE + 4, MAX_ROW_HEIGHT));
    }

    /** Also serves as the table of contents, and states the period of each sheet. */
    private void writeDictionary(List<MetricDictionary.Entry> entries) {
        Sheet sheet = createSheet(localizer.formatMessage("section.dictionary"));
        List<String> columns = List.of("metric", "period", "meaning", "formula", "exclusions");
        var header = sheet.createRow(0);
        for (int i = 0; i < columns.size(); i++) {
            cellWriter.writeHeading(header.createCell(i), localizer.getHeading(columns.get(i)), true);
            sheet.setColumnWidth(i, (i < 2 ? 28 : 55) * UNITS_PER_CHARACTER);
        }
        sheet.createFreezePane(0, 1);
        for (MetricDictionary.Entry entry : entries) {
            var row = sheet.createRow(sheet.getLastRowNum() + 1);
            var link = workbook.getCreationHelper().createHyperlink(HyperlinkType.DOCUMENT);
            link.setAddress(new CellReference(entry.title(), 0, 0, false, false).formatAsString());
            cellWriter.writeLabel(row.createCell(0), entry.title(), 11);
            row.getCell(0).setHyperlink(link);
            List<String> texts =
                    List.of(formatPeriod(entry.metric()), entry.meaning(), entry.formula(), entry.exclusions());
            for (int i = 0; i < texts.size(); i++) {
                cellWriter.writeParagraph(row.createCell(i + 1), texts.get(i));
            }
            fitRowHeight(row);
        }
    }

    private String formatPeriod(Metric metric) {
        return localizer.formatPeriod(data.scope().createCaptionFilter(metric));
    }

    private void writeMetric(MetricDictionary.Entry entry) {
        Metric metric = entry.metric();
        MetricResult rows = data.getResult(metric);
        Sheet sheet = createTableSheet(entry.title(), rows);
        List<String> notes = new ArrayList<>(List.of(formatPeriod(metric)));
        if (rows.isEmpty()) {
            notes.add(data.formatEmptyReason(metric, localizer));
        } else {
            notes.addAll(data.listLimitations(metric));
            SheetChart.of(metric)
                    .ifPresent(chart -> chart.draw(
                            workbook.getXSSFWorkbook().getSheet(entry.title()), rows, localizer, formatPeriod(metric)));
        }
        if (rows.size() > MAX_ROWS) {
            notes.add(localizer.formatMessage("sheet.cut", MAX_ROWS, rows.size(), metric.id()));
        }
        // In the frozen header row, outside the range of the auto filter.
        cellWriter.writeText(sheet.getRow(0).createCell(rows.columns().size() + 1), String.join(" · ", notes));
        writeRows(sheet, rows);
    }

    private Sheet createTableSheet(String name, MetricResult rows) {
        Sheet sheet = createSheet(name);
        List<String> columns = rows.columns();
        var header = sheet.createRow(0);
        header.setHeightInPoints(22);
        for (int i = 0; i < columns.size(); i++) {
            String column = columns.get(i);
            cellWriter.writeHeading(
                    header.createCell(i),
                    localizer.getHeading(column),
                    ColumnFormat.of(column).isText());
            sheet.setColumnWidth(i, estimateWidth(rows, column) * UNITS_PER_CHARACTER);
        }
        sheet.createFreezePane(0, 1);
        sheet.setAutoFilter(new CellRangeAddress(0, Math.min(rows.size(), MAX_ROWS), 0, columns.size() - 1));
        return sheet;
    }

    private void writeRows(Sheet sheet, MetricResult rows) {
        List<ColumnFormat> kinds = rows.columns().stream().map(ColumnFormat::of).toList();
        int rowIndex = 1;
        for (MetricRow row : rows.limit(MAX_ROWS)) {
            var line = sheet.createRow(rowIndex++);
            for (int i = 0; i < kinds.size(); i++) {
                cellWriter.writeMetricValue(
                        line.createCell(i), row, rows.columns().get(i), kinds.get(i));
            }
        }
    }

    /** Counts characters, because POI's auto-sizing needs fonts that a server may lack. */
    private int estimateWidth(MetricResult rows, String column) {
        int filterButtonWidth = 3;
        int maxWidth = rows.limit(WIDTH_SAMPLE_SIZE).stream()
                .mapToInt(row -> estimateWidth(localizer.formatCell(row, column)))
                .reduce(estimateWidth(localizer.getHeading(column)) + filterButtonWidth, Math::max);
        return Math.min(maxWidth + 3, MAX_COLUMN_WIDTH);
    }

    private static int estimateWidth(String text) {
        return text.codePoints()
                .map(codePoint -> Character.isIdeographic(codePoint) ? 2 : 1)
                .sum();
    }
}
