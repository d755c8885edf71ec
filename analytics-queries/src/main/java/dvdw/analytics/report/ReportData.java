package dvdw.analytics.report;

import dvdw.analytics.Analytics;
import dvdw.analytics.AnalyticsSettings;
import dvdw.analytics.DataKind;
import dvdw.analytics.Metric;
import dvdw.analytics.MetricDictionary;
import dvdw.analytics.MissingData;
import dvdw.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jooq.impl.DSL;

/**
 * All data of a report, read from one snapshot.
 *
 * @param hasRegulars whether any customer has a churn baseline; if none has, an empty call list means too little data
 */
record ReportData(
        ReportScope scope,
        Map<Metric, MetricResult> metrics,
        boolean hasRegulars,
        MissingData missingData,
        List<AnalyticsSettings.Entry> settings,
        MetricResult findings,
        MetricResult openRejects) {
    static ReportData read(Warehouse warehouse, ReportRequest request) {
        return warehouse.inReadTransaction(sql -> {
            ReportScope scope = ReportScope.of(sql, request);
            NameLookup nameLookup = NameLookup.read(sql);
            Queue<Metric> pendingMetrics = new ConcurrentLinkedQueue<>(List.of(Metric.values()));
            Map<Metric, MetricResult> metrics = new ConcurrentHashMap<>();
            SharedSnapshot.runInParallel(warehouse, sql, connection -> {
                var analytics = new Analytics(connection, request.language());
                for (Metric metric = pendingMetrics.poll(); metric != null; metric = pendingMetrics.poll()) {
                    metrics.put(
                            metric,
                            nameLookup
                                    .addNameColumns(fetchMetric(analytics, metric, scope))
                                    .withKeyCodes(connection));
                }
            });
            MetricResult findings = MetricResult.of(sql.fetch("select * from analytics.findings"));
            MetricResult openRejects = MetricResult.of(sql.fetch("select * from analytics.open_rejects"));
            boolean hasRegulars =
                    !Objects.requireNonNull(metrics.get(Metric.CHURN_RISK)).isEmpty()
                            || sql.fetchExists(DSL.table(
                                    "analytics.churn_signals({0}, {1})",
                                    DSL.inline(scope.today()), DSL.inline(request.store(), Long.class)));
            return new ReportData(
                    scope,
                    metrics,
                    hasRegulars,
                    MissingData.fetchAll(sql),
                    AnalyticsSettings.read(sql),
                    findings,
                    openRejects);
        });
    }

    private static MetricResult fetchMetric(Analytics analytics, Metric metric, ReportScope scope) {
        return MetricResult.of(
                scope.request().includesContacts() && metric.listsCustomers()
                        ? analytics.fetchWithContacts(metric, scope.createFilter(metric))
                        : analytics.fetch(metric, scope.createFilter(metric)));
    }

    MetricResult getResult(Metric metric) {
        return Objects.requireNonNull(metrics.get(metric));
    }

    String formatEmptyReason(Metric metric, ReportLocalizer localizer) {
        Optional<String> unavailable = createDictionary().describeUnavailable(missingData.listRequired(metric));
        if (unavailable.isPresent()) {
            return unavailable.get();
        }
        return metric == Metric.CHURN_RISK && !hasRegulars
                ? localizer.formatMessage("empty.no-regulars")
                : localizer.findMessage("empty." + metric.id()).orElseGet(() -> localizer.formatMessage("empty"));
    }

    /** How missing data affects the rows of {@code metric}. */
    List<String> listLimitations(Metric metric) {
        return createDictionary().describeLimitations(missingData.listOptional(metric));
    }

    /** False for a column that missing data leaves empty or zero in every row. */
    boolean hasColumnData(String column) {
        return !switch (column) {
            case "store" -> missingData.contains(DataKind.STORES);
            case "revenue", "revenue_at_stake" -> missingData.contains(DataKind.PAYMENTS);
            case "pace" -> missingData.contains(DataKind.TIMES_OF_DAY);
            case "markdown_price", "replacement_cost", "stock_value" ->
                missingData.contains(DataKind.REPLACEMENT_COSTS);
            default -> false;
        };
    }

    long getSetting(String name) {
        return settings.stream()
                .filter(setting -> setting.name().equals(name))
                .findFirst()
                .orElseThrow()
                .value()
                .longValue();
    }

    MetricDictionary createDictionary() {
        return new MetricDictionary(scope.request().language(), settings);
    }
}
