package dvdw.console;

import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static dvdw.load.SourceRowBuilder.staff;

import dvdw.analytics.report.ReportRequest;
import dvdw.console.view.CommandHints;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseFixture;
import java.net.InetSocketAddress;
import java.util.Set;

/** A test warehouse with a running console. */
final class ConsoleFixture implements AutoCloseable {
    static final String MARKUP = "<img src=x onerror=alert(1)>";
    static final CommandHints HINTS =
            new CommandHints("allow-command", "dismiss-command", "export-open-command", "export-all-command");

    final WarehouseFixture warehouseFixture = new WarehouseFixture();
    final Console console = Console.start(
            warehouseFixture.warehouse(),
            ReportRequest.LATEST,
            new ConsoleOptions(new InetSocketAddress("127.0.0.1", 0), Set.of("Reports.example"), HINTS));

    /**
     * Revenue is 3.00 in January, 12.00 in February (5.00 of it in South) and 9.00 on 2 March. Ada turns gold on 1
     * February, the day on which Bo moves to South. One payment is rejected.
     */
    ConsoleFixture withSampleData() {
        SourceRowBuilder ada = customer(1).with("first_name", "Ada").with("last_name", MARKUP);
        SourceRowBuilder bo = staff(1).with("first_name", "Bo");
        warehouseFixture.load(
                SourceRowBuilder.store(1).with("name", "North"),
                SourceRowBuilder.store(2).with("name", "South " + MARKUP),
                SourceRowBuilder.film(1, "Night Train"),
                SourceRowBuilder.copy(1).withStore(1),
                SourceRowBuilder.copy(2).withStore(2),
                ada.with("membership_tier", "basic").updatedAt("2024-01-01"),
                ada.with("membership_tier", "gold").updatedAt("2024-02-01"),
                bo.updatedAt("2024-01-01"),
                bo.withStore(2).updatedAt("2024-02-01"),
                createRental(1, "2024-01-10", 1),
                createRental(2, "2024-02-10", 1),
                createRental(3, "2024-02-20", 2),
                createRental(4, "2024-03-02", 1),
                payment(1, "2024-01-10", "3.00").with("rental_id", 1),
                payment(2, "2024-02-10", "7.00").with("rental_id", 2),
                payment(3, "2024-02-20", "5.00").with("rental_id", 3),
                payment(4, "2024-03-02", "9.00").with("rental_id", 4),
                payment(5, "2024-03-02", MARKUP).with("rental_id", 4));
        return this;
    }

    private static SourceRowBuilder createRental(long id, String day, long copyId) {
        return rental(id, day + " 12:00:00").with("inventory_id", copyId).with("return_date", day + " 18:00:00");
    }

    String getUrl(String page) {
        return console.getUrl() + page;
    }

    @Override
    public void close() {
        console.close();
        warehouseFixture.close();
    }
}
