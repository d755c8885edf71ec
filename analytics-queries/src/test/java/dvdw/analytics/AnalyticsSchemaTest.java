package dvdw.analytics;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.TestWarehouses;
import dvdw.warehouse.Warehouse;
import java.util.EnumSet;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class AnalyticsSchemaTest {
    @AutoClose
    private static final Warehouse EMPTY_WAREHOUSE = TestWarehouses.open();

    @Test
    void emptyWarehouseReturnsOnlyZeroTotals() {
        var analytics = new Analytics(EMPTY_WAREHOUSE.dslContext(), Language.EN);

        assertThat(analytics.fetchDateRange()).isEmpty();
        assertThat(analytics.fetch(Metric.TOTALS, MetricFilter.ALL).getValues("rentals"))
                .isEqualTo(List.of(0L));
        for (Metric metric : EnumSet.complementOf(EnumSet.of(Metric.TOTALS, Metric.STAGES))) {
            assertThat(analytics.fetch(metric, MetricFilter.ALL))
                    .as(metric.id())
                    .isEmpty();
        }
    }

    @Test
    void eachRepeatableMigrationCanBeReappliedAlone() {
        var repeatable = ClasspathResources.readDirectory("db/migration").subMap("R__", "S");

        assertThat(repeatable).isNotEmpty();
        repeatable.forEach((name, text) -> EMPTY_WAREHOUSE.dslContext().connection(connection -> {
            try (var statement = connection.createStatement()) {
                statement.execute(text);
            }
        }));
    }

    @Test
    void everyFunctionHasComment() {
        assertThat(EMPTY_WAREHOUSE.dslContext().fetchValues("""
                        select proname from pg_proc
                        where pronamespace = 'analytics'::regnamespace and obj_description(oid, 'pg_proc') is null
                        """)).isEmpty();
    }
}
