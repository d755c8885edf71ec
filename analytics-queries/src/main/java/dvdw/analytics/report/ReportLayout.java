package dvdw.analytics.report;

import dvdw.analytics.Metric;
import dvdw.analytics.report.Panel.Cell;
import dvdw.analytics.report.Panel.Section;
import dvdw.warehouse.MappedKey;
import java.util.List;
import java.util.stream.Stream;

/** Defines the page's charts and tables, and their order. */
record ReportLayout(ReportData data, ReportLocalizer localizer) {
    private static final int MAX_ROWS = 200;
    private static final int MAX_NARROW_COLUMNS = 5;

    /** These only compare stores. The tables beside them also describe a business that has none. */
    private static final List<String> STORE_CHARTS = List.of("store-turnover-chart", "turnover-chart");

    List<Section> buildSections() {
        var charts = new ChartDataBuilder(data, localizer);
        return List.of(
                createSection(
                        "films",
                        charts.buildTrendChart(),
                        buildTable(Metric.POPULARITY, "title rentals revenue avg_rental_days"),
                        charts.buildBarChart(Metric.CATEGORIES, "category", "rentals"),
                        buildTable(
                                Metric.CATEGORY_TREND, "category first_share_percent last_share_percent is_declining"),
                        buildTable(Metric.RATINGS, "rating films rentals revenue"),
                        buildTable(Metric.ACTORS, "actor films rentals revenue"),
                        buildTable(
                                Metric.TREND, "month rentals rentals_mom_percent rentals_yoy_percent is_part_month")),
                createSection(
                        "customers",
                        charts.buildStageChart(),
                        charts.buildCohortHeatmap(),
                        buildTable(
                                Metric.CHURN_RISK,
                                "customer customer_id? store days_away revenue_at_stake reasons film_to_offer phone email"),
                        buildTable(Metric.STAGES, "stage customers share_percent revenue"),
                        charts.buildSegmentHeatmap()),
                createSection(
                        "stock",
                        charts.buildBarChart(Metric.STORE_TURNOVER, "store", "turnover"),
                        charts.buildTurnoverHeatmap(),
                        buildTable(
                                Metric.STORE_TURNOVER, "store rentals copies turnover utilisation_percent idle_copies"),
                        buildTable(
                                Metric.TURNOVER_GAPS,
                                "title fast_store fast_turnover slow_store slow_turnover cause is_beyond_chance"),
                        buildTable(
                                Metric.TRANSFERS,
                                "title inventory_id from_store from_rentals to_store to_rentals net_gain"),
                        buildTable(Metric.PURCHASES, "title store rentals copies copies_to_buy cost net_gain"),
                        buildTable(
                                Metric.OVERDUE,
                                "title inventory_id? store customer customer_id? due_on days_overdue is_written_off phone email"),
                        buildTable(Metric.DEAD_STOCK, "title store copies last_rental advice markdown_price")),
                createSection(
                        "people",
                        charts.buildStaffingHeatmap(),
                        buildTable(Metric.STAFF, "employee shifts rentals revenue pace"),
                        buildTable(Metric.MANAGERS, "role employees rentals rentals_per_shift pace")),
                createSection(
                        "history",
                        buildTable(
                                Metric.CHANGE_EFFECTS,
                                "change changed_from changed_to changes rentals_before rentals_after change_percent"),
                        buildTable(Metric.TIERS, "tier revenue_as_was revenue_as_is difference"),
                        buildTable(Metric.CITIES, "city revenue_as_was revenue_as_is difference")),
                createSection("quality", buildFindingsTable()));
    }

    private Section createSection(String id, Panel... panels) {
        return new Section(
                id,
                localizer.formatMessage("section." + id),
                Stream.of(panels)
                        .filter(panel -> data.hasColumnData("store") || !STORE_CHARTS.contains(panel.id()))
                        .toList());
    }

    private Panel buildFindingsTable() {
        MetricResult findings = data.findings();
        return buildTable(
                "findings",
                localizer.formatMessage("findings.title"),
                localizer.formatTemporal("instant", data.scope().dateRange().loadedAt()),
                findings,
                findings.columns(),
                true,
                findings.isEmpty() ? localizer.formatMessage("empty.findings") : "");
    }

    /** Includes phone and email only if the request includes contacts, and a column with "?" only if it has codes. */
    private Panel buildTable(Metric metric, String columnNames) {
        MetricResult rows = metric == Metric.TREND ? data.getResult(metric).reversed() : data.getResult(metric);
        List<String> columns = Stream.of(columnNames.split(" "))
                .filter(column -> data.scope().request().includesContacts()
                        || !(column.equals("phone") || column.equals("email")))
                .filter(column -> !column.endsWith("?") || hasCodes(rows, column.replace("?", "")))
                .map(column -> column.replace("?", ""))
                .filter(data::hasColumnData)
                .toList();
        return buildTable(
                metric.id(),
                data.createDictionary().getEntry(metric).title(),
                localizer.formatPeriod(data.scope().createCaptionFilter(metric)),
                rows,
                columns,
                columns.size() > MAX_NARROW_COLUMNS,
                rows.isEmpty() ? data.formatEmptyReason(metric, localizer) : formatNotes(metric, rows));
    }

    private static boolean hasCodes(MetricResult rows, String column) {
        return rows.rows().stream().anyMatch(row -> row.getValue(column) instanceof MappedKey);
    }

    private String formatNotes(Metric metric, MetricResult rows) {
        return localizer.joinSentences(
                Stream.concat(Stream.of(formatFootnote(metric, rows)), data.listLimitations(metric).stream())
                        .toList());
    }

    /** The footnote that a table needs to be interpreted correctly; empty if there is none. */
    private String formatFootnote(Metric metric, MetricResult rows) {
        return switch (metric) {
            case STAFF, MANAGERS ->
                !data.hasColumnData("pace")
                        ? ""
                        : localizer.formatMessage(
                                rows.filter(row -> row.hasValue("pace")).isEmpty() ? "note.no-pace" : "note.pace");
            case CATEGORY_TREND ->
                localizer.formatMessage(
                        "note.then-and-now",
                        localizer.formatMonth(rows.getFirst().getMonth("first_month")),
                        localizer.formatMonth(rows.getFirst().getMonth("last_month")));
            case STAGES -> data.hasColumnData("revenue") ? localizer.formatMessage("note.stages") : "";
            case OVERDUE -> data.scope().storeName() == null ? "" : localizer.formatMessage("note.other-stores");
            default -> localizer.findMessage("note." + metric.id()).orElse("");
        };
    }

    private Panel buildTable(
            String id,
            String title,
            String caption,
            MetricResult rows,
            List<String> columns,
            boolean isWide,
            String note) {
        String truncationNote =
                rows.size() > MAX_ROWS ? localizer.formatMessage("note.first", MAX_ROWS, rows.size()) : "";
        return new Panel(
                id,
                Panel.Type.TABLE,
                isWide,
                title,
                caption,
                columns.stream()
                        .map(column -> new Cell(localizer.getHeading(column), "", Cell.isNumeric(column)))
                        .toList(),
                rows.limit(MAX_ROWS).stream()
                        .map(row -> columns.stream()
                                .map(column -> Cell.of(localizer, row, column))
                                .toList())
                        .toList(),
                localizer.joinSentences(List.of(note, truncationNote)).strip());
    }
}
