package dvdw.api.query;

import dvdw.analytics.Metric;
import dvdw.analytics.MetricFilter;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A request for one metric.
 *
 * @param filter ends no later than {@code asOf}
 * @param asOf the day to take as today; null for the last day with a rental
 * @param withContacts whether customers' phones and e-mail addresses are added
 */
public record MetricQuery(
        Metric metric, MetricFilter filter, @Nullable LocalDate asOf, boolean withContacts) {
    public MetricQuery {
        filter = filter.limitTo(asOf);
    }

    public MetricQuery withStore(@Nullable Long storeId) {
        return new MetricQuery(metric, filter.withStore(storeId), asOf, withContacts);
    }

    public static MetricQuery of(Metric metric, MetricFilter filter) {
        return new MetricQuery(metric, filter, null, false);
    }
}
