package dvdw.analytics.report;

import dvdw.analytics.Metric;
import dvdw.analytics.excel.CellText;
import java.util.List;
import java.util.Optional;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xddf.usermodel.XDDFColor;
import org.apache.poi.xddf.usermodel.XDDFSolidFillProperties;
import org.apache.poi.xddf.usermodel.chart.AxisCrossBetween;
import org.apache.poi.xddf.usermodel.chart.AxisOrientation;
import org.apache.poi.xddf.usermodel.chart.AxisPosition;
import org.apache.poi.xddf.usermodel.chart.BarDirection;
import org.apache.poi.xddf.usermodel.chart.ChartTypes;
import org.apache.poi.xddf.usermodel.chart.XDDFBarChartData;
import org.apache.poi.xddf.usermodel.chart.XDDFDataSourcesFactory;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.apache.poi.xssf.usermodel.XSSFDrawing;
import org.apache.poi.xssf.usermodel.XSSFSheet;

/** A native Excel chart that references the first rows of a sheet's table, and so follows edits and sorting. */
record SheetChart(String label, String measure, BarDirection direction, int maxRows) {
    private static final int WIDTH_IN_COLUMNS = 10;
    private static final int BOTTOM_ROW = 22;

    /** A chart caches its labels, and POI copies them into cells of its own, whose length is limited. */
    private static final int MAX_LABEL_LENGTH = 255;

    static Optional<SheetChart> of(Metric metric) {
        return Optional.ofNullable(
                switch (metric) {
                    case TREND -> new SheetChart("month", "revenue", BarDirection.COL, 40);
                    case STAGES -> new SheetChart("stage", "customers", BarDirection.COL, 5);
                    case POPULARITY -> createRanking("title", "rentals");
                    case CATEGORIES -> createRanking("category", "rentals");
                    case RATINGS -> createRanking("rating", "rentals");
                    case STORE_TURNOVER -> createRanking("store", "turnover");
                    case STAFF -> createRanking("employee", "rentals");
                    default -> null;
                });
    }

    private static SheetChart createRanking(String label, String measure) {
        return new SheetChart(label, measure, BarDirection.BAR, 16);
    }

    void draw(XSSFSheet sheet, MetricResult table, ReportLocalizer localizer, String period) {
        List<MetricRow> rows = table.limit(maxRows);
        XSSFDrawing drawing = sheet.createDrawingPatriarch();
        int leftColumn = table.columns().size() + 1;
        XSSFChart chart = drawing.createChart(
                drawing.createAnchor(0, 0, 0, 0, leftColumn, 2, leftColumn + WIDTH_IN_COLUMNS, BOTTOM_ROW));
        chart.setTitleText(localizer.getHeading(measure) + " · " + period);
        chart.setTitleOverlay(false);
        chart.getCTChartSpace().addNewRoundedCorners().setVal(false);

        boolean isRanking = direction == BarDirection.BAR;
        var categoryAxis = chart.createCategoryAxis(isRanking ? AxisPosition.LEFT : AxisPosition.BOTTOM);
        categoryAxis.setOrientation(isRanking ? AxisOrientation.MAX_MIN : AxisOrientation.MIN_MAX);
        var valueAxis = chart.createValueAxis(isRanking ? AxisPosition.BOTTOM : AxisPosition.LEFT);
        valueAxis.setCrossBetween(AxisCrossBetween.BETWEEN);
        if (rows.stream().allMatch(row -> row.getDecimal(measure).signum() >= 0)) {
            valueAxis.setMinimum(0);
        }

        var bars = (XDDFBarChartData) chart.createData(ChartTypes.BAR, categoryAxis, valueAxis);
        bars.setBarDirection(direction);
        bars.setVaryColors(false);
        bars.setGapWidth(50);
        var series = bars.addSeries(
                XDDFDataSourcesFactory.fromArray(
                        rows.stream()
                                .map(row -> CellText.truncate(
                                        CellText.escape(localizer.formatCell(row, label)), MAX_LABEL_LENGTH))
                                .toArray(String[]::new),
                        formatRange(sheet, table, label)),
                XDDFDataSourcesFactory.fromArray(
                        rows.stream()
                                .map(row -> row.getDecimal(measure).doubleValue())
                                .toArray(Double[]::new),
                        formatRange(sheet, table, measure)));
        series.setTitle(localizer.getHeading(measure), null);
        series.setFillProperties(new XDDFSolidFillProperties(XDDFColor.from(ReportCellWriter.ACCENT_COLOR)));
        chart.plot(bars);
    }

    private String formatRange(XSSFSheet sheet, MetricResult table, String column) {
        int index = table.columns().indexOf(column);
        return new CellRangeAddress(1, Math.min(maxRows, table.size()), index, index)
                .formatAsString(sheet.getSheetName(), true);
    }
}
