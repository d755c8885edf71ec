package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.month;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.warehouse.Warehouse;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jooq.DSLContext;
import org.junit.jupiter.api.Test;

/** Invariants that hold for any data, tested on the irregular data set. */
class MetricInvariantsTest {
    private static final AnalyticsFixture FIXTURE = IrregularDataSet.FIXTURE;
    private static final List<MetricFilter> FILTERS = List.of(
            MetricFilter.ALL,
            month("2024-02"),
            month("2024-03").withStore(1L),
            MetricFilter.between(LocalDate.parse("2023-05-17"), LocalDate.parse("2023-11-02")));

    private static BigDecimal sumColumn(Metric metric, MetricFilter filter, String column) {
        return FIXTURE.queryMetric(metric, filter, column).stream()
                .map(BigDecimal::new)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    private static void assertSumsToTotal(String totalColumn, String column, Metric... metrics) {
        for (MetricFilter filter : FILTERS) {
            BigDecimal expected = sumColumn(Metric.TOTALS, filter, totalColumn);
            assertThat(expected).isPositive();
            for (Metric metric : metrics) {
                assertThat(sumColumn(metric, filter, column))
                        .as("%s of %s for %s", column, metric, filter)
                        .isEqualByComparingTo(expected);
            }
        }
    }

    @Test
    void everyBreakdownSumsToItsTotal() {
        Metric[] rentalAndRevenueMetrics = {
            Metric.POPULARITY,
            Metric.STORES,
            Metric.CATEGORIES,
            Metric.RATINGS,
            Metric.ACTORS,
            Metric.TREND,
            Metric.STAFF,
            Metric.MANAGERS
        };
        assertSumsToTotal("rentals", "rentals", rentalAndRevenueMetrics);
        assertSumsToTotal("revenue", "revenue", rentalAndRevenueMetrics);
        assertSumsToTotal(
                "rentals", "rentals", Metric.SEGMENTS, Metric.TURNOVER, Metric.STORE_TURNOVER, Metric.STAFFING);
        assertSumsToTotal("revenue", "revenue_as_was", Metric.CITIES, Metric.TIERS);
        assertSumsToTotal("revenue", "revenue_as_is", Metric.CITIES, Metric.TIERS);
        assertThat(sumColumn(Metric.LIFECYCLE, MetricFilter.ALL, "rentals")).isEqualByComparingTo("3520");
        assertThat(sumColumn(Metric.STAGES, MetricFilter.ALL, "revenue"))
                .isEqualTo(sumColumn(Metric.TOTALS, MetricFilter.ALL, "revenue"));
    }

    @Test
    void transfersAssignNoCopyTwiceAndKeepOneCopyInSourceStore() {
        assertThat(FIXTURE.queryMetric(Metric.TRANSFERS, MetricFilter.ALL, "inventory_id"))
                .hasSizeGreaterThan(3)
                .doesNotHaveDuplicates()
                .doesNotContainAnyElementsOf(FIXTURE.queryMetric(Metric.OVERDUE, MetricFilter.ALL, "inventory_id"));
        Map<String, Integer> transferCounts = new HashMap<>();
        FIXTURE.queryMetric(Metric.TRANSFERS, MetricFilter.ALL, "from_copies", "film_id", "from_store")
                .forEach(storeFilm -> transferCounts.merge(storeFilm, 1, Integer::sum));
        transferCounts.forEach((storeFilm, transferCount) ->
                assertThat(transferCount).isLessThan(Integer.parseInt(storeFilm.split(" ", -1)[0])));
    }

    @Test
    void readOnlyRoleGetsSameResultsInAnySessionTimeZone() throws SQLException {
        String role = "reader_" + UUID.randomUUID().toString().substring(0, 8);
        try (var connection = FIXTURE.warehouse().getConnection()) {
            connection.setAutoCommit(false);
            DSLContext reader = Warehouse.dslContext(connection);
            reader.execute("""
                    create role ROLE;
                    grant ROLE to current_user;
                    grant usage on schema dw, analytics to ROLE;
                    grant select on all tables in schema dw, analytics to ROLE;
                    set local role ROLE;
                    set local timezone = 'America/Adak'
                    """.replace("ROLE", role));

            for (Metric metric : Metric.values()) {
                for (MetricFilter filter : List.of(month("2024-01"), month("2024-02"), MetricFilter.ALL)) {
                    var expected = FIXTURE.warehouse()
                            .inReadTransaction(sql -> new Analytics(sql, Language.EN).fetch(metric, filter));
                    assertThat(new Analytics(reader, Language.EN)
                                    .fetch(metric, filter)
                                    .formatCSV())
                            .as(metric.id())
                            .isEqualTo(expected.formatCSV());
                }
            }
            assertThat(reader.fetch("select * from analytics.findings").fields())
                    .isNotEmpty();
            assertThatThrownBy(() -> reader.fetch("select * from etl.batch")).hasMessageContaining("permission denied");
        }
    }
}
