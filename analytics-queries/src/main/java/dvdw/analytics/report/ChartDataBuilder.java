package dvdw.analytics.report;

import dvdw.analytics.Metric;
import dvdw.analytics.report.Panel.Cell;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the tables from which the page's script draws the charts. */
record ChartDataBuilder(ReportData data, ReportLocalizer localizer) {
    private static final int MAX_BARS = 16;
    private static final int MAX_HEATMAP_SIZE = 10;
    private static final int MAX_COHORTS = 12;
    private static final int MAX_NARROW_COLUMNS = MAX_COHORTS + 1;
    private static final int STAGE_MONTHS = 24;

    Panel buildTrendChart() {
        List<List<Cell>> months = data.getResult(Metric.TREND).rows().stream()
                .map(month -> List.of(
                        // The script draws a partial month with lower opacity.
                        new Cell(
                                localizer.formatCell(month, "month") + (month.isTrue("is_part_month") ? "*" : ""),
                                month.isTrue("is_part_month") ? "partial" : "",
                                false),
                        Cell.of(localizer, month, "rentals"),
                        data.hasColumnData("revenue") ? Cell.of(localizer, month, "revenue") : Cell.ofText("")))
                .toList();
        boolean hasPartialMonth = !data.getResult(Metric.TREND)
                .filter(month -> month.isTrue("is_part_month"))
                .isEmpty();
        return createPanel(
                Metric.TREND,
                Panel.Type.TREND,
                createHeader("month", "rentals", "revenue"),
                months,
                hasPartialMonth ? localizer.formatMessage("note.part-month") : "");
    }

    Panel buildBarChart(Metric metric, String label, String measure) {
        MetricResult rows = data.getResult(metric).filter(row -> row.hasValue(measure));
        List<List<Cell>> bars = rows.limit(MAX_BARS).stream()
                .map(row -> List.of(Cell.of(localizer, row, label), Cell.of(localizer, row, measure)))
                .toList();
        String note = rows.size() > MAX_BARS ? localizer.formatMessage("note.first", MAX_BARS, rows.size()) : "";
        return createPanel(metric, Panel.Type.BARS, createHeader(label, measure), bars, note);
    }

    /** Shows only newly churned customers: their cumulative count would dominate the scale. */
    Panel buildStageChart() {
        LocalDate today = data.scope().today();
        YearMonth lastMonth = YearMonth.from(today);
        YearMonth firstMonth = lastMonth.minusMonths(STAGE_MONTHS);
        boolean isLastMonthPartial = today.isBefore(lastMonth.atEndOfMonth());
        return buildPivotPanel(
                Metric.LIFECYCLE_FLOW,
                Panel.Type.STACKED_BARS,
                data.getResult(Metric.LIFECYCLE_FLOW)
                        .filter(row -> row.getMonth("month").isAfter(firstMonth)),
                "month",
                row -> localizer.formatCell(row, "month")
                        + (isLastMonthPartial && row.getMonth("month").equals(lastMonth) ? "*" : ""),
                row -> row.getText("to_stage").equals("churned")
                                && row.getText("from_stage").equals("churned")
                        ? ""
                        : formatStage(row.getText("to_stage")),
                Stream.of("active", "new", "dormant", "churned")
                        .map(this::formatStage)
                        .toList(),
                "customers",
                isLastMonthPartial ? localizer.formatMessage("note.part-month") : "");
    }

    private String formatStage(String stage) {
        return stage.equals("churned") ? localizer.formatMessage("chart.just-churned") : localizer.formatCode(stage);
    }

    Panel buildCohortHeatmap() {
        MetricResult completeMonths = data.getResult(Metric.COHORTS)
                .filter(row -> !row.isTrue("is_part_month")
                        && row.getLong("months_later") > 0
                        && row.getLong("months_later") <= MAX_COHORTS);
        List<String> cohorts = completeMonths.listDistinct("cohort");
        List<String> latestCohorts = cohorts.subList(Math.max(cohorts.size() - MAX_COHORTS, 0), cohorts.size());
        MetricResult cells = completeMonths.filter(row -> latestCohorts.contains(row.getText("cohort")));
        return buildPivotPanel(
                Metric.COHORTS,
                Panel.Type.HEATMAP,
                cells,
                "cohort",
                row -> localizer.formatCell(row, "cohort"),
                row -> "+" + row.getText("months_later"),
                cells.listDistinct("months_later").stream()
                        .map(months -> "+" + months)
                        .toList(),
                "retention_percent",
                "");
    }

    Panel buildSegmentHeatmap() {
        MetricResult cells = data.getResult(Metric.SEGMENTS);
        // Ordering the categories like the segments puts each segment's preferred category on the diagonal.
        List<String> segments = cells.listDistinct("segment");
        List<String> categories = cells.rows().stream()
                .sorted(Comparator.comparingInt(row -> segments.contains(row.getText("category"))
                        ? segments.indexOf(row.getText("category"))
                        : segments.size()))
                .map(row -> localizer.formatCell(row, "category"))
                .distinct()
                .limit(MAX_BARS)
                .toList();
        return buildPivotPanel(
                Metric.SEGMENTS,
                Panel.Type.HEATMAP,
                cells.filter(row -> segments.indexOf(row.getText("segment")) < MAX_BARS + 2),
                "segment",
                row -> localizer.formatMessage(
                        "with-size", localizer.formatCell(row, "segment"), row.getLong("customers")),
                row -> localizer.formatCell(row, "category"),
                categories,
                "share_percent",
                localizer.formatMessage(
                        Set.of("Mixed", "Occasional").containsAll(segments) ? "note.no-tastes" : "note.segments"));
    }

    Panel buildStaffingHeatmap() {
        MetricResult demand = data.getResult(Metric.STAFFING);
        var hours = demand.rows().stream()
                .mapToInt(row -> (int) row.getLong("hour"))
                .summaryStatistics();
        List<MetricRow> byWeekday = demand.rows().stream()
                .sorted(Comparator.comparingLong(row -> row.getLong("weekday")))
                .toList();
        return buildPivotPanel(
                Metric.STAFFING,
                Panel.Type.HEATMAP,
                new MetricResult(demand.columns(), byWeekday),
                "weekday",
                row -> localizer.formatCell(row, "weekday"),
                row -> row.getText("hour"),
                IntStream.rangeClosed(hours.getMin(), hours.getMax())
                        .mapToObj(Integer::toString)
                        .toList(),
                "rentals",
                localizer.formatMessage("note.headcount"));
    }

    /** The turnover of the most rented films, by store. */
    Panel buildTurnoverHeatmap() {
        Map<String, String> stores = new LinkedHashMap<>();
        data.getResult(Metric.STORE_TURNOVER)
                .filter(store -> store.hasValue("store_id"))
                .limit(MAX_HEATMAP_SIZE)
                .forEach(store -> stores.put(store.getId("store_id"), store.getText("store")));
        List<MetricRow> films = data.getResult(Metric.POPULARITY)
                .filter(film -> film.hasValue("film_id"))
                .limit(MAX_HEATMAP_SIZE);
        Map<List<String>, Cell> cells = new HashMap<>();
        data.getResult(Metric.TURNOVER)
                .filter(storeFilm -> stores.containsKey(storeFilm.getId("store_id")))
                .rows()
                .forEach(storeFilm -> cells.put(
                        List.of(storeFilm.getId("film_id"), storeFilm.getId("store_id")),
                        Cell.of(localizer, storeFilm, "turnover")));
        List<List<Cell>> rows = films.stream()
                .map(film -> createRow(
                        film.getText("title"),
                        stores.keySet().stream()
                                .map(store ->
                                        cells.getOrDefault(List.of(film.getId("film_id"), store), Cell.ofText("")))))
                .toList();
        List<Cell> header = createRow(
                localizer.getHeading("title"), stores.values().stream().map(Cell::ofText));
        return createPanel(Metric.TURNOVER, Panel.Type.HEATMAP, header, stores.isEmpty() ? List.of() : rows, "");
    }

    /** Sums {@code measure} by {@code rowLabel} and {@code columnLabel}. Only the columns in {@code columnLabels} appear. */
    private Panel buildPivotPanel(
            Metric metric,
            Panel.Type type,
            MetricResult rows,
            String rowHeaderColumn,
            Function<MetricRow, String> rowLabel,
            Function<MetricRow, String> columnLabel,
            List<String> columnLabels,
            String measure,
            String note) {
        Map<String, Map<String, BigDecimal>> sums = new LinkedHashMap<>();
        for (MetricRow row : rows.rows()) {
            sums.computeIfAbsent(rowLabel.apply(row), label -> new HashMap<>())
                    .merge(columnLabel.apply(row), row.getDecimal(measure), BigDecimal::add);
        }
        String unit = ColumnFormat.of(measure) == ColumnFormat.PERCENT ? "%" : "";
        List<List<Cell>> pivotRows = new ArrayList<>();
        sums.forEach((label, cells) -> pivotRows.add(createRow(
                label,
                columnLabels.stream()
                        .map(cells::get)
                        .map(sum -> sum == null
                                ? Cell.ofText("")
                                : new Cell(localizer.formatNumber(sum) + unit, sum.toPlainString(), true)))));
        return createPanel(
                metric,
                type,
                createRow(
                        localizer.getHeading(rowHeaderColumn),
                        columnLabels.stream().map(Cell::ofText)),
                pivotRows,
                note);
    }

    private static List<Cell> createRow(String label, Stream<Cell> cells) {
        return Stream.concat(Stream.of(Cell.ofText(label)), cells).toList();
    }

    private List<Cell> createHeader(String... columns) {
        return Arrays.stream(columns)
                .map(localizer::getHeading)
                .map(Cell::ofText)
                .toList();
    }

    private Panel createPanel(Metric metric, Panel.Type type, List<Cell> header, List<List<Cell>> rows, String note) {
        return new Panel(
                metric.id() + "-chart",
                type,
                type == Panel.Type.TREND || metric == Metric.STAFFING || header.size() > MAX_NARROW_COLUMNS,
                localizer.formatMessage("chart." + metric.id()),
                localizer.formatPeriod(data.scope().createCaptionFilter(metric)),
                header,
                rows,
                rows.isEmpty() ? data.formatEmptyReason(metric, localizer) : note);
    }
}
