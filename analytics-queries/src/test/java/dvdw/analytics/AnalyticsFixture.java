package dvdw.analytics;

import static java.util.stream.Collectors.joining;

import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseFixture;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Warehouse;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Collects source rows, loads them through CSV files, and queries metrics. */
public final class AnalyticsFixture implements AutoCloseable {
    private final WarehouseFixture warehouseFixture = new WarehouseFixture();
    private final List<SourceRowBuilder> rows = new ArrayList<>();
    private long lastId;

    public static MetricFilter month(String month) {
        return MetricFilter.of(YearMonth.parse(month));
    }

    public static MetricFilter asOf(String day) {
        return MetricFilter.asOf(LocalDate.parse(day));
    }

    public static SourceRowBuilder copy(long id, long filmId, long storeId) {
        return SourceRowBuilder.copy(id).with("film_id", filmId).withStore(storeId);
    }

    public static SourceRowBuilder withFirstName(SourceRowBuilder row, String name) {
        return row.with("first_name", name);
    }

    /** The stores North and South. */
    public AnalyticsFixture() {
        add(
                SourceRowBuilder.store(1).with("name", "North"),
                SourceRowBuilder.store(2).with("name", "South"));
    }

    public AnalyticsFixture add(SourceRowBuilder... newRows) {
        rows.addAll(List.of(newRows));
        return this;
    }

    /** An open, unpaid rental, which the caller must {@link #add}. */
    public SourceRowBuilder createRental(long customerId, long copyId, String timestamp) {
        return SourceRowBuilder.rental(++lastId, timestamp)
                .withCustomer(customerId)
                .with("inventory_id", copyId);
    }

    /** Adds a rental and its payment at noon on {@code day}, with a return at noon {@code rentalDays} later. */
    public AnalyticsFixture addRentals(long customerId, long copyId, Object day, int rentalDays, String price) {
        String returnedAt = LocalDate.parse(day.toString()).plusDays(rentalDays) + " 12:00:00";
        SourceRowBuilder rental =
                createRental(customerId, copyId, day + " 12:00:00").with("return_date", returnedAt);
        return add(rental, createPayment(rental, day + " 12:00:00", price));
    }

    /** Adds {@code rentalCount} rentals for 1.00 each, returned on the same day. */
    public AnalyticsFixture addRentals(int rentalCount, long customerId, long copyId, Object day) {
        for (int i = 0; i < rentalCount; i++) {
            addRentals(customerId, copyId, day, 0, "1.00");
        }
        return this;
    }

    public SourceRowBuilder createPayment(SourceRowBuilder rental, String timestamp, String amount) {
        return SourceRowBuilder.payment(++lastId, timestamp, amount)
                .with("rental_id", rental.values().get("rental_id"))
                .with("customer_id", rental.values().get("customer_id"))
                .with("staff_id", rental.values().get("staff_id"));
    }

    public AnalyticsFixture load() {
        warehouseFixture.load(rows);
        rows.clear();
        return this;
    }

    public AnalyticsFixture applySettings(String yaml) {
        warehouseFixture.writeSettings(yaml);
        AnalyticsSettings.apply(SettingsFile.of(warehouseFixture.home(), Map.of()), warehouse());
        return this;
    }

    public Warehouse warehouse() {
        return warehouseFixture.warehouse();
    }

    /** A metric's rows, each as the values of the named columns, or of all, joined by " | ". */
    public List<String> queryMetric(Metric metric, MetricFilter filter, String... columns) {
        return warehouse()
                .inReadTransaction(sql -> new Analytics(sql, Language.EN).fetch(metric, filter))
                .map(row -> (columns.length == 0
                                ? row.intoList().stream()
                                : Stream.of(columns).map(row::get))
                        .map(String::valueOf)
                        .collect(joining(" | ")));
    }

    @Override
    public void close() {
        warehouseFixture.close();
    }
}
