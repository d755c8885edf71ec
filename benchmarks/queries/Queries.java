import dvdw.analytics.Analytics;
import dvdw.analytics.Language;
import dvdw.analytics.Metric;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Each metric inside the database, as the median of three runs; then the report command, from a stopped server. */
final class Queries {
    private static final double MAX_MONTH_SECONDS = 0.3;
    private static final double MAX_OTHER_SECONDS = 2;
    private static final double MAX_REPORT_SECONDS = 10;
    private static final double MAX_PAGE_MEGABYTES = 3;

    private static boolean isOverLimit;

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (Warehouse warehouse = Warehouse.in(new Home(Path.of(arguments[0])))) {
            timeMetrics(warehouse);
        }
        Path outputDirectory = Path.of(arguments[2]);
        var report = new ProcessBuilder(arguments[1], "report", "--home", arguments[0], "--out", outputDirectory.toString());
        long startNanos = System.nanoTime();
        if (report.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor() != 0) {
            System.exit(1);
        }
        System.out.println("report, s         " + formatAgainstLimit((System.nanoTime() - startNanos) / 1e9, MAX_REPORT_SECONDS));
        System.out.println("page, MB          " + formatAgainstLimit(Files.size(outputDirectory.resolve("report.html")) / 1e6, MAX_PAGE_MEGABYTES));
        System.exit(isOverLimit ? 1 : 0);
    }

    private static void timeMetrics(Warehouse warehouse) {
        var today = new Analytics(warehouse.dslContext(), Language.EN).fetchDateRange().orElseThrow().today();
        YearMonth month = YearMonth.from(today.plusDays(1)).minusMonths(1);
        String days = "'" + month.atDay(1) + "', '" + month.atEndOfMonth() + "'";
        System.out.println(warehouse.dslContext().fetchValue("select count(*) from dw.fact_rental") + " rentals. Seconds; * exceeds its limit.");
        System.out.printf("%-18s%8s %8s%n", "metric", "all time", month);
        for (Metric metric : Metric.values()) {
            System.out.printf(
                    "%-18s%s%s%n",
                    metric.id(),
                    formatAgainstLimit(measureSeconds(warehouse, metric, ""), MAX_OTHER_SECONDS),
                    metric.timeGrain() == Metric.TimeGrain.PERIOD ? formatAgainstLimit(measureSeconds(warehouse, metric, days), MAX_MONTH_SECONDS) : "");
        }
    }

    /** EXPLAIN ANALYZE computes every row but sends none. */
    private static double measureSeconds(Warehouse warehouse, Metric metric, String arguments) {
        String statement = "explain (analyze, timing off) select * from analytics." + metric.getFunctionName() + "(" + arguments + ")";
        double[] runs = DoubleStream.generate(() -> warehouse.inReadTransaction(sql -> {
                    long startNanos = System.nanoTime();
                    sql.execute(statement);
                    return (System.nanoTime() - startNanos) / 1e9;
                }))
                .limit(3)
                .toArray();
        Arrays.sort(runs);
        return runs[1];
    }

    private static String formatAgainstLimit(double value, double limit) {
        isOverLimit |= value >= limit;
        return String.format(Locale.ROOT, "%8.2f%s", value, value >= limit ? "*" : " ");
    }
}
