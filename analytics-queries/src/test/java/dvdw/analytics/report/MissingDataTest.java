package dvdw.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.analytics.Analytics;
import dvdw.analytics.Language;
import dvdw.analytics.Metric;
import dvdw.analytics.MetricFilter;
import dvdw.load.WarehouseFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A business with copies, but no staff, stores, times of day or film attributes other than title and category. */
class MissingDataTest {
    private static final LocalDate TODAY = LocalDate.parse("2024-06-30");

    @AutoClose
    private static final WarehouseFixture FIXTURE = new WarehouseFixture();

    /** Every ten days, customers 1 and 2 and a walk-in customer rent. Customer 2 stops 80 days before today. */
    @BeforeAll
    static void loadData() {
        var rentals = new StringBuilder("rental_id,rental_date,inventory_id,customer_id,return_date\n");
        var payments = new StringBuilder("payment_id,rental_id,customer_id,payment_date,amount\n");
        int id = 0;
        for (int daysAgo = 410; daysAgo >= 0; daysAgo -= 10) {
            LocalDate day = TODAY.minusDays(daysAgo);
            for (String customer : daysAgo >= 80 ? List.of("1", "2", "") : List.of("1", "")) {
                id++;
                rentals.append("%d,%s,%d,%s,%2$s\n".formatted(id, day, customer.equals("2") ? 2 : 1, customer));
                payments.append("%d,%1$d,%s,%s,2.00\n".formatted(id, customer, day));
            }
        }
        FIXTURE.writeFile("export/rental.csv", rentals.toString());
        FIXTURE.writeFile("export/payment.csv", payments.toString());
        FIXTURE.writeFile("export/inventory.csv", "inventory_id,film_id\n1,1\n2,2\n3,3\n");
        FIXTURE.writeFile("export/film.csv", "film_id,title,category\n1,Alpha,Drama\n2,Beta,Comedy\n3,Gamma,Drama\n");
        FIXTURE.writeFile("export/customer.csv", "customer_id,full_name\n1,Ana Ruiz\n2,\"Norcombe, Una\"\n");
        FIXTURE.loadDirectory("export", request -> request);
    }

    private static List<String> queryMetric(Metric metric, String... columns) {
        return FIXTURE.warehouse()
                .inReadTransaction(sql -> new Analytics(sql, Language.EN).fetch(metric, MetricFilter.ALL))
                .map(row -> String.join(
                        " | ",
                        List.of(columns).stream()
                                .map(column -> String.valueOf(row.getValue(column)))
                                .toList()));
    }

    @Test
    void loadHasNoFindings() {
        assertThat(FIXTURE.fetchRows("select check_name from analytics.findings"))
                .isEmpty();
    }

    @Test
    void metricsWorkWithoutStores() {
        // 42 days with two rentals of Alpha, and 34 with one of Beta.
        assertThat(queryMetric(Metric.POPULARITY, "title", "rentals", "revenue"))
                .containsExactly("Alpha | 84 | 168.00", "Beta | 34 | 68.00");
        assertThat(queryMetric(Metric.CATEGORIES, "category", "rentals")).containsExactly("Drama | 84", "Comedy | 34");
        assertThat(queryMetric(Metric.CHURN_RISK, "customer", "store", "film_to_offer"))
                .containsExactly("Norcombe, Una | null | Alpha");
        assertThat(queryMetric(Metric.DEAD_STOCK, "title", "advice")).containsExactly("Gamma | mark down");
        assertThat(queryMetric(Metric.STORE_TURNOVER, "rentals", "copies")).containsExactly("118 | 3");
    }

    @Test
    void staffAndPurchasesWorkWithoutStores() {
        var rentals = new StringBuilder("rental_id,rental_date,inventory_id,customer_id,staff_id,return_date\n");
        // Daily from 1 March, employee 1 serves two rentals and employee 2 one, all in the same hour.
        for (int id = 0; id < 90; id++) {
            LocalDate day = LocalDate.parse("2024-03-01").plusDays(id / 3);
            rentals.append("%d,%s 10:0%d,1,1,%d,%s\n".formatted(id + 1, day, id % 3, id % 3 / 2 + 1, day.plusDays(1)));
        }
        rentals.append("91,2024-03-30 00:00,1,1,3,2024-03-31\n92,2024-03-30,1,1,3,2024-03-31\n");
        try (var fixture = new WarehouseFixture()) {
            fixture.writeFile("export/rental.csv", rentals.toString());
            fixture.writeFile("export/inventory.csv", "inventory_id,film_id\n1,1\n");
            fixture.writeFile("export/film.csv", "film_id,title,rental_rate,replacement_cost\n1,Alpha,3.00,9.00\n");
            fixture.loadDirectory("export", request -> request);

            assertThat(fixture.fetchRows("select staff_id, pace from analytics.staff()"))
                    .containsExactly("1 | 200", "2 | 50", "3 | null");
            assertThat(fixture.fetchRows("select hour, sum(rentals) from analytics.staffing() group by 1 order by 1"))
                    .containsExactly("0 | 1", "10 | 90");
            assertThat(fixture.fetchRows("select store, title from analytics.purchases()"))
                    .containsExactly("null | Alpha");
        }
    }

    @Test
    void walkInRentalsAreNotOneCustomer() {
        assertThat(queryMetric(Metric.COHORTS, "cohort_size")).containsOnly("2");
        assertThat(queryMetric(Metric.SEGMENTS, "rentals")).containsExactlyInAnyOrder("42", "34");
    }

    @Test
    void metricWithoutRequiredDataHasNoRows() {
        for (Metric metric : List.of(Metric.STORES, Metric.STAFF, Metric.STAFFING, Metric.RATINGS, Metric.TIERS)) {
            assertThat(queryMetric(metric)).as(metric.id()).isEmpty();
        }
    }

    @Test
    void reportNamesMissingDataInBothLanguages(@TempDir Path outputDirectory) throws IOException {
        assertReportContains(
                outputDirectory,
                Language.EN,
                "the data has no staff.",
                "the data has no times of day.",
                "has no purchase dates");
        assertThat(Files.readString(outputDirectory.resolve("report.html"))).doesNotContain(">Unknown<");
        assertReportContains(outputDirectory, Language.ZH, "数据中没有员工。", "数据中没有具体时刻。", "数据中没有购入日期");
    }

    private static void assertReportContains(Path outputDirectory, Language language, String... expected)
            throws IOException {
        Report.read(FIXTURE.warehouse(), new ReportRequest(null, null, null, language, null, false))
                .writeTo(outputDirectory);
        assertThat(Files.readString(outputDirectory.resolve("report.html"))).contains(expected);
        List<String> cells = new ArrayList<>();
        try (var workbook =
                WorkbookFactory.create(outputDirectory.resolve("report.xlsx").toFile(), null, true)) {
            workbook.forEach(sheet -> sheet.forEach(row -> row.forEach(cell -> cells.add(cell.toString()))));
        }
        assertThat(String.join("\n", cells)).contains(expected);
    }
}
