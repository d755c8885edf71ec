package dvdw.analytics.report;

import dvdw.analytics.DataDateRange;
import dvdw.analytics.DataKind;
import dvdw.analytics.Metric;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds a report's {@link Summary}: the KPIs, the caveats about the data, the answers and the recommendations. */
record SummaryBuilder(ReportData data, ReportLocalizer localizer) {
    private static final int MIN_RELIABLE_RENTALS = 300;
    private static final String NO_VALUE = "–";

    Summary build() {
        ReportScope scope = data.scope();
        DataDateRange dateRange = scope.dateRange();
        return new Summary(
                localizer.formatMonth(scope.month()),
                Objects.requireNonNullElse(
                        scope.storeName(),
                        localizer.formatMessage(data.hasColumnData("store") ? "all-stores" : "no-stores")),
                localizer.formatMessage(
                        "freshness",
                        localizer.formatDay(dateRange.firstRental()),
                        localizer.formatDay(dateRange.today()),
                        localizer.formatTemporal("instant", dateRange.loadedAt())),
                buildKpis(),
                buildCaveats(),
                new AnswerBuilder(data, localizer).build(),
                localizer.formatPeriod(scope.createFilter(Metric.CHURN_RISK)),
                new RecommendationBuilder(data, localizer).build());
    }

    private List<Summary.Kpi> buildKpis() {
        MetricRow totals = data.getResult(Metric.TOTALS).getFirst();
        return List.of(
                new Summary.Kpi(
                        localizer.getHeading("revenue"),
                        data.hasColumnData("revenue") ? localizer.formatCell(totals, "revenue") : NO_VALUE,
                        buildChanges("revenue")),
                new Summary.Kpi(
                        localizer.getHeading("rentals"),
                        localizer.formatCell(totals, "rentals"),
                        buildChanges("rentals")),
                new Summary.Kpi(
                        localizer.formatMessage("kpi.customers"),
                        data.missingData().contains(DataKind.CUSTOMERS)
                                ? NO_VALUE
                                : localizer.formatCell(totals, "customers"),
                        List.of()),
                new Summary.Kpi(localizer.formatMessage("kpi.turnover"), formatTurnover(), List.of()));
    }

    private String formatTurnover() {
        MetricResult stores = data.getResult(Metric.STORE_TURNOVER);
        BigDecimal copyCount = stores.sum("copies");
        return copyCount.signum() == 0
                ? NO_VALUE
                : localizer.formatNumber(stores.sum("rentals").divide(copyCount, 2, RoundingMode.HALF_UP));
    }

    private List<Summary.Change> buildChanges(String measure) {
        List<Summary.Change> changes = new ArrayList<>();
        for (MetricRow month : selectReportMonth().rows()) {
            for (String lag : List.of("mom", "yoy")) {
                String column = measure + "_" + lag + "_percent";
                if (month.hasValue(column)) {
                    changes.add(new Summary.Change(
                            month.getDecimal(column).signum(),
                            localizer.formatNumber(month.getDecimal(column).abs()) + "%",
                            localizer.formatMessage("against." + lag)));
                }
            }
        }
        return changes;
    }

    private MetricResult selectReportMonth() {
        return data.getResult(Metric.TREND)
                .filter(row -> row.getMonth("month").equals(data.scope().month()));
    }

    private List<String> buildCaveats() {
        List<String> caveats = new ArrayList<>(describeOpenRejects());
        MetricRow totals = data.getResult(Metric.TOTALS).getFirst();
        long rentals = totals.getLong("rentals");
        YearMonth month = data.scope().month();
        if (rentals > 0 && totals.getLong("rentals_paid_outside") * 4 >= rentals) {
            caveats.add(
                    localizer.formatMessage("caveat.paid-outside", totals.getLong("rentals_paid_outside"), rentals));
        } else if (rentals > 0 && totals.getDecimal("revenue").signum() == 0) {
            caveats.add(localizer.formatMessage("caveat.no-revenue"));
        }
        if (rentals > 0 && rentals < MIN_RELIABLE_RENTALS) {
            caveats.add(localizer.formatMessage("caveat.few-rentals", localizer.formatCount("rental", rentals)));
        }
        if (!selectReportMonth().filter(row -> row.isTrue("is_part_month")).isEmpty()) {
            caveats.add(localizer.formatMessage("caveat.part-month"));
        } else if (rentals > 0 && totals.getLong("trading_days") * 4 < month.lengthOfMonth() * 3L) {
            caveats.add(
                    localizer.formatMessage("caveat.few-days", totals.getLong("trading_days"), month.lengthOfMonth()));
        }
        LocalDate firstRental = data.scope().dateRange().firstRental();
        if (firstRental.getDayOfMonth() > 1
                && List.of(month.minusMonths(1), month.minusYears(1)).contains(YearMonth.from(firstRental))) {
            caveats.add(localizer.formatMessage("caveat.part-earlier-month", localizer.formatDay(firstRental)));
        }
        LocalDate today = data.scope().today();
        LocalDate lastRental = data.scope().dateRange().today();
        if (today.isAfter(lastRental)) {
            caveats.add(localizer.formatMessage(
                    "caveat.past-the-data", localizer.formatDay(lastRental), localizer.formatDay(today)));
        }
        MetricResult emptyMonths = data.getResult(Metric.TREND)
                .filter(row -> row.getLong("rentals") == 0
                        && row.getMonth("month").isAfter(YearMonth.from(today).minusMonths(12))
                        && !row.getMonth("month").isBefore(YearMonth.from(firstRental))
                        && !row.getMonth("month").isAfter(YearMonth.from(today)));
        if (!emptyMonths.isEmpty()) {
            caveats.add(localizer.formatMessage("caveat.silent-months", emptyMonths.size()));
        }
        // The findings include one row for each row of the open rejects.
        int checkFindingCount = data.findings().size() - data.openRejects().size();
        if (checkFindingCount > 0) {
            caveats.add(
                    localizer.formatMessage("caveat.findings", localizer.formatCount("finding", checkFindingCount)));
        }
        return caveats;
    }

    /** One sentence per kind. A rejected row has no known month or store, so every report includes them. */
    private List<String> describeOpenRejects() {
        Map<String, List<String>> countsByKind = new LinkedHashMap<>();
        for (MetricRow rejects : data.openRejects().rows()) {
            countsByKind
                    .computeIfAbsent(rejects.getText("kind"), kind -> new ArrayList<>())
                    .add(localizer.formatMessage(
                            "reject-count", rejects.getLong("row_count"), rejects.getText("table_name")));
        }
        return countsByKind.entrySet().stream()
                .map(kind ->
                        localizer.formatMessage("caveat.open." + kind.getKey(), localizer.formatList(kind.getValue())))
                .toList();
    }
}
