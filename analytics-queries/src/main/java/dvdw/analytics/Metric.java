package dvdw.analytics;

import dvdw.warehouse.Failure;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The metrics. Each is the function of the same name in the {@code analytics} schema. */
public enum Metric {
    TOTALS(TimeGrain.PERIOD),
    POPULARITY(TimeGrain.PERIOD),
    STORES(TimeGrain.PERIOD),
    CATEGORIES(TimeGrain.PERIOD),
    RATINGS(TimeGrain.PERIOD),
    ACTORS(TimeGrain.PERIOD),
    TREND(TimeGrain.PERIOD),
    CATEGORY_TREND(TimeGrain.DAY),
    SEGMENTS(TimeGrain.PERIOD),
    LIFECYCLE(TimeGrain.DAY),
    STAGES(TimeGrain.DAY),
    LIFECYCLE_FLOW(TimeGrain.DAY),
    COHORTS(TimeGrain.DAY),
    CHURN_RISK(TimeGrain.DAY),
    TURNOVER(TimeGrain.PERIOD),
    UTILISATION(TimeGrain.PERIOD),
    STORE_TURNOVER(TimeGrain.PERIOD),
    TURNOVER_GAPS(TimeGrain.PERIOD),
    TRANSFERS(TimeGrain.DAY),
    PURCHASES(TimeGrain.DAY),
    DEAD_STOCK(TimeGrain.DAY),
    OVERDUE(TimeGrain.DAY),
    STAFF(TimeGrain.PERIOD),
    MANAGERS(TimeGrain.PERIOD),
    STAFFING(TimeGrain.PERIOD),
    CUSTOMER_CHANGES(TimeGrain.PERIOD),
    CHANGE_EFFECTS(TimeGrain.PERIOD),
    CITIES(TimeGrain.PERIOD),
    TIERS(TimeGrain.PERIOD);

    /** Whether a metric aggregates a period, or is a snapshot at the end of a day. */
    public enum TimeGrain {
        PERIOD,
        DAY
    }

    private final TimeGrain timeGrain;

    Metric(TimeGrain timeGrain) {
        this.timeGrain = timeGrain;
    }

    public static Metric findByName(String name) {
        return Arrays.stream(values())
                .filter(metric -> metric.getFunctionName().equalsIgnoreCase(name.replace('-', '_')))
                .findFirst()
                .orElseThrow(() -> Failure.usage("There is no query named \"" + name + "\". There are: "
                        + Arrays.stream(values()).map(Metric::id).collect(Collectors.joining(", ")) + "."));
    }

    public TimeGrain timeGrain() {
        return timeGrain;
    }

    /** The name by which {@code dvdw query} selects it. */
    public String id() {
        return getFunctionName().replace('_', '-');
    }

    public String getFunctionName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public boolean hasCategoryLevels() {
        return this == CATEGORIES || this == CATEGORY_TREND || this == SEGMENTS;
    }

    /** Whether each row is about one customer, whose phone and e-mail address can be added. */
    public boolean listsCustomers() {
        return this == LIFECYCLE || this == CHURN_RISK || this == OVERDUE || this == CUSTOMER_CHANGES;
    }
}
