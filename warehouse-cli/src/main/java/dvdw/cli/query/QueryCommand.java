package dvdw.cli.query;

import dvdw.analytics.Metric;
import dvdw.analytics.MetricFilter;
import dvdw.api.query.MetricQuery;
import dvdw.api.query.MetricQueryResult;
import dvdw.api.query.QueryService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        description = "Print a metric, for all time unless a period is given. With no NAME, list the metrics.",
        footer = {
            "  dvdw query popularity --month 2016-07",
            "  dvdw query lifecycle --as-of 2016-08-31 --store 1",
            "  dvdw query turnover --from 2016-07-01 --to 2016-08-15 --format csv > out.csv"
        })
public final class QueryCommand extends WarehouseCommand {
    private static final int MAX_TABLE_ROWS = 40;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "Such as popularity, lifecycle or turnover.")
    private @Nullable String metricName;

    @Mixin
    private ScopeOptions scope = new ScopeOptions();

    @Option(
            names = "--from",
            order = 2,
            paramLabel = "YYYY-MM-DD",
            converter = ScopeOptions.DayConverter.class,
            description = "The period's first day.")
    private @Nullable LocalDate firstDay;

    @Option(
            names = "--to",
            order = 3,
            paramLabel = "YYYY-MM-DD",
            converter = ScopeOptions.DayConverter.class,
            description = "The period's last day, which is included.")
    private @Nullable LocalDate lastDay;

    @Option(names = "--level", order = 6, paramLabel = "1|2|3", description = "The level of the category hierarchy.")
    private @Nullable Integer categoryLevel;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        if (metricName == null) {
            printMetricList();
            return;
        }
        Metric metric = Metric.findByName(metricName);
        var query = new MetricQuery(metric, createFilter(), scope.asOf, scope.withContacts);
        var service = new QueryService(readSettings(), getErr()::println);
        try (Warehouse warehouse = openWarehouse()) {
            printResult(metric, service.queryMetric(warehouse, query.withStore(scope.resolveStoreId(warehouse))));
        }
    }

    private void printMetricList() {
        format.printRows(
                getOut(),
                List.of("name", "shows"),
                QueryService.listMetrics().stream()
                        .map(entry -> List.of(entry.metric().id(), entry.meaning()))
                        .toList());
    }

    private MetricFilter createFilter() {
        if (scope.month != null && (firstDay != null || lastDay != null)) {
            throw Failure.usage("Give either --month, or --from and --to.");
        }
        MetricFilter period =
                scope.month == null ? MetricFilter.between(firstDay, lastDay) : MetricFilter.of(scope.month);
        return period.withLevel(categoryLevel);
    }

    private void printResult(Metric metric, MetricQueryResult result) {
        result.snapshotDay()
                .filter(_ -> format.isTable() || firstDay != null)
                .ifPresent(day -> getErr().println(metric.id() + " as of the end of " + day
                        + (firstDay == null ? "." : ". It describes that one day, so --from has no effect.")));
        result.warnings().forEach(getErr()::println);
        format.printRows(getOut(), result.columns(), result.rows(), MAX_TABLE_ROWS);
        result.exclusions()
                .ifPresent(exclusions ->
                        getErr().println((format.isTable() ? "" : "No rows. ") + "Left out: " + exclusions));
    }
}
