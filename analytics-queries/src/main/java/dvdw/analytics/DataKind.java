package dvdw.analytics;

import java.util.List;
import java.util.Locale;

/** A kind of data that a source may lack entirely. Each is an argument of {@code analytics.has_data}. */
public enum DataKind {
    CUSTOMERS,
    FILMS,
    COPIES,
    STORES,
    STAFF,
    MANAGERS,
    PAYMENTS,
    TIMES_OF_DAY,
    CATEGORIES,
    ACTORS,
    RATINGS,
    RENTAL_RATES,
    RENTAL_DURATIONS,
    REPLACEMENT_COSTS,
    ACQUISITION_DATES,
    CITIES,
    TIERS,
    ADDRESSES_OR_TIERS;

    /** The kinds without which {@code metric} has no rows. */
    static List<DataKind> listRequired(Metric metric) {
        return switch (metric) {
            case TOTALS, TREND, OVERDUE -> List.of();
            case POPULARITY -> List.of(FILMS);
            case STORES -> List.of(STORES);
            case CATEGORIES, CATEGORY_TREND -> List.of(CATEGORIES);
            case RATINGS -> List.of(RATINGS);
            case ACTORS -> List.of(ACTORS);
            case SEGMENTS -> List.of(CUSTOMERS, CATEGORIES);
            case LIFECYCLE, STAGES, LIFECYCLE_FLOW, COHORTS, CHURN_RISK -> List.of(CUSTOMERS);
            case TURNOVER, UTILISATION, STORE_TURNOVER, DEAD_STOCK -> List.of(COPIES);
            case TURNOVER_GAPS -> List.of(STORES, COPIES);
            case TRANSFERS -> List.of(STORES, COPIES, RENTAL_RATES);
            case PURCHASES -> List.of(COPIES, RENTAL_RATES, REPLACEMENT_COSTS);
            case STAFF, MANAGERS -> List.of(STAFF);
            case STAFFING -> List.of(TIMES_OF_DAY);
            case CUSTOMER_CHANGES, CHANGE_EFFECTS -> List.of(ADDRESSES_OR_TIERS);
            case CITIES -> List.of(CITIES, PAYMENTS);
            case TIERS -> List.of(TIERS, PAYMENTS);
        };
    }

    /** The kinds without which some columns of {@code metric} are empty, zero or based on a default. */
    static List<DataKind> listOptional(Metric metric) {
        return switch (metric) {
            case TOTALS, TREND, POPULARITY, STORES, CATEGORIES, RATINGS, ACTORS, LIFECYCLE, STAGES, CHURN_RISK ->
                List.of(PAYMENTS);
            case STAFF -> List.of(TIMES_OF_DAY, PAYMENTS);
            case MANAGERS -> List.of(MANAGERS, TIMES_OF_DAY, PAYMENTS);
            case TURNOVER, UTILISATION, STORE_TURNOVER -> List.of(ACQUISITION_DATES);
            case OVERDUE -> List.of(RENTAL_DURATIONS);
            case DEAD_STOCK -> List.of(REPLACEMENT_COSTS);
            default -> List.of();
        };
    }

    String getId() {
        return name().toLowerCase(Locale.ROOT);
    }
}
