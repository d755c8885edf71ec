package dvdw.load.changes;

import static dvdw.load.FailureAssertions.assertRefused;
import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.FailureAssertions.catchFailure;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dvdw.load.LoadRequest;
import dvdw.load.LoadResult;
import dvdw.load.SourceDatabaseFixture;
import dvdw.load.WarehouseDump;
import dvdw.load.WarehouseFixture;
import dvdw.load.WarehouseTestBase;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Several declared sources that supply the same tables. */
class PeerSourcesTest extends WarehouseTestBase {
    private static final String CUSTOMER_HEADER = "customer_id,email,last_update";
    private static final String SNAPSHOTS =
            "sources: {north: {location: north, snapshot: true}, south: {location: south, snapshot: true}}";

    /** Each customer's versions, with a minus sign after a deleted one. */
    private List<String> fetchEmailHistory() {
        return fetchRows("select customer_id, string_agg(email || case when is_deleted then '-' else '' end, ' '"
                + " order by version) from dw.dim_customer where email is not null group by 1 order by 1");
    }

    private static LoadResult loadOnly(WarehouseFixture target, String sourceName) {
        return target.loadSources(request -> LoadRequest.of(request.sources().stream()
                .filter(source -> source.name().equals(sourceName))
                .toList()));
    }

    private LoadResult loadAll() {
        return fixture.loadSources(request -> request);
    }

    private static void writeTable(WarehouseFixture target, String path, String header, String rows) {
        target.writeFile(path, header + "\n" + rows.replace(' ', '\n') + "\n");
    }

    /** Each till has its own receipt numbers, and closes at another hour. A receipt is a rental and its payment. */
    private static void writeTill(WarehouseFixture target, String till, int dayCount, String customers) {
        int hour = till.equals("north") ? 17 : 18;
        var rentals = new StringBuilder();
        var payments = new StringBuilder();
        for (int day = 1; day <= dayCount; day++) {
            rentals.append("%d,2024-03-0%<dT%d:00,1,1,1, ".formatted(day, hour));
            payments.append("%d,1,1,%<d,%d.00,2024-03-0%1$dT%2$d:00 ".formatted(day, hour));
        }
        writeTable(target, till + "/rental.csv", RENTAL_HEADER, rentals.toString());
        writeTable(target, till + "/payment.csv", PAYMENT_HEADER, payments.toString());
        writeTable(target, till + "/customer.csv", CUSTOMER_HEADER, customers);
        writeTable(target, till + "/film.csv", "film_id,title", "1,Alien");
        writeTable(target, till + "/inventory.csv", "inventory_id,film_id,store_id", "1,1,1");
    }

    /**
     * The tills disagree about customers 1 (undated) and 2 (dated). North changes 3 and drops 4 and 5, of which south
     * drops only 5. Customer 6 moves from north to south, and 7 from south to north. South first sends 8 on the day
     * that north changes it, with the old value.
     */
    private static void loadTwoDays(WarehouseFixture target, Runnable load) {
        target.writeSettings(SNAPSHOTS.replace("snapshot", "local_keys: [rental, payment], snapshot"));
        writeTill(target, "north", 1, "1,n, 2,n,2024-02-01 3,a, 4,a, 5,a, 6,a, 8,a,");
        writeTill(target, "south", 1, "1,s, 2,s,2024-01-01 3,a, 4,a, 5,a, 7,a,");
        load.run();
        writeTill(target, "north", 2, "1,n, 2,n,2024-02-01 3,b, 7,b, 8,b,");
        writeTill(target, "south", 2, "1,s, 2,s,2024-01-01 3,a, 4,a, 6,b, 8,a,");
        load.run();
    }

    @Test
    void twoTillsGiveTheSameWarehouseTogetherAndInEitherOrder() {
        loadTwoDays(fixture, this::loadAll);

        assertThat(fetchRevenue()).isEqualTo("4 | 70.00");
        assertThat(fetchEmailHistory())
                .containsExactly("1 | n s", "2 | s n", "3 | a b", "4 | a", "5 | a a-", "6 | a b", "7 | a b", "8 | a b");
        assertThat(fetchRows("select rows_read, rows_loaded, rows_unchanged, amount_read, amount_unchanged"
                        + " from etl.table_load where table_name = 'payment' order by batch_id"))
                .containsExactly("2 | 2 | 0 | 35.00 | 0.00", "4 | 2 | 2 | 70.00 | 35.00");
        assertThat(fetchRows("select step, rows_in from etl.step_run where batch_id = 2 and step like '% rental'"))
                .containsExactlyInAnyOrder("extract rental | 4", "stage rental | 4");
        for (List<String> order : List.of(List.of("north", "south"), List.of("south", "north"))) {
            try (var other = new WarehouseFixture()) {
                loadTwoDays(other, () -> order.forEach(till -> loadOnly(other, till)));
                assertThat(dumpWithoutMappedIds(other)).as("%s", order).isEqualTo(dumpWithoutMappedIds(fixture));
            }
        }
    }

    /** Mapped ids are assigned in order of arrival. */
    private static List<String> dumpWithoutMappedIds(WarehouseFixture target) {
        return WarehouseDump.dumpWithoutKeys(target).stream()
                .map(row -> row.replaceAll("\\d{19}", "id"))
                .sorted()
                .toList();
    }

    @Test
    void onlyASourcesOwnChangeOrTheLastDeletionAddsAVersion() {
        fixture.writeSettings(SNAPSHOTS);
        writeTable(fixture, "north/customer.csv", CUSTOMER_HEADER, "1,n, 2,a, 3,a,");
        writeTable(fixture, "south/customer.csv", CUSTOMER_HEADER, "1,s, 2,a, 3,a,");
        loadOnly(fixture, "south");
        loadOnly(fixture, "north");
        assertThat(fetchEmailHistory())
                .as("the first declared source wins a tie")
                .contains("1 | n");

        writeTable(fixture, "north/customer.csv", CUSTOMER_HEADER + ",is_deleted", "1,n,,0 2,a,,1 3,a,,0");
        writeTable(fixture, "south/customer.csv", CUSTOMER_HEADER, "2,a, 1,s, 3,a,");
        assertThat(getRowCounts(loadAll(), "customer")).containsExactly(6L, 0L, 6L, 0L, 0L);

        writeTable(fixture, "south/customer.csv", CUSTOMER_HEADER, "1,t, 3,a,");
        loadAll();
        fixture.writeSettings("sources: {renamed: {location: north, snapshot: true}}");
        writeTable(fixture, "north/customer.csv", CUSTOMER_HEADER + ",is_deleted", "1,n,,0");
        loadAll();
        assertThat(fetchEmailHistory()).containsExactly("1 | n t", "2 | a a-", "3 | a");
    }

    @Test
    void databaseAndSnapshotDeleteOnlyTheirOwnRows() {
        try (var database = new SourceDatabaseFixture(fixture)) {
            loadAll();
            fixture.writeSettings(
                    "sources: {shop: {location: '" + database.url + "'}, south: {location: south, snapshot: true}}");
            writeTable(fixture, "south/customer.csv", CUSTOMER_HEADER, "1,s,2024-02-01 2,s,2024-02-01 4,s,");
            writeTable(
                    fixture,
                    "south/payment.csv",
                    PAYMENT_HEADER,
                    "3001,1,1,,7.00,2024-04-01 3002,1,1,,8.00,2024-04-02");
            assertThat(getRowCounts(loadAll(), "payment")).containsExactly(2L, 2L, 0L, 0L, 0L);
            assertThat(getRowCounts(loadAll(), "customer"))
                    .as("no range is read again")
                    .containsExactly(3L, 0L, 3L, 0L, 0L);

            database.sql.execute(
                    "delete from customer where customer_id > 1; delete from payment where payment_id = 3000");
            writeTable(fixture, "south/payment.csv", PAYMENT_HEADER, "3002,1,1,,8.00,2024-04-02");
            loadAll();
        }

        assertThat(fetchRevenue()).as("4500 + 15 - 1 - 7").isEqualTo("3000 | 4507.00");
        assertThat(fetchEmailHistory())
                .containsExactly(
                        "1 | 1@example.org s", "2 | 2@example.org s", "3 | 3@example.org 3@example.org-", "4 | s");
        assertThat(fetchRows("select source_name, newest_event::date from etl.watermark where table_name = 'payment'"))
                .containsExactlyInAnyOrder("shop | 2024-05-04", "south | 2024-04-02");
    }

    @Test
    void datedExportsOfPeersAreOrderedByDate() {
        fixture.writeSettings(SNAPSHOTS);
        writeTable(fixture, "north/customer_2024-03-01.csv", CUSTOMER_HEADER, "1,a, 2,a,");
        writeTable(fixture, "north/customer_2024-03-04.csv", CUSTOMER_HEADER, "1,n, 2,a,");
        writeTable(fixture, "south/customer_2024-03-01.csv", CUSTOMER_HEADER, "1,a, 2,a,");
        writeTable(fixture, "south/customer_2024-03-02.csv", CUSTOMER_HEADER, "1,s, 2,s,");
        loadAll();

        assertThat(fetchEmailHistory()).containsExactly("1 | a s n", "2 | a s");
        assertThat(fetchCustomerVersions(1, "email")).endsWith("2024-03-03 00:00 | s", "2024-03-05 00:00 | n");
    }

    @Test
    void apiAndFilesKeepTheirOwnLinksColumnsAndRejects() throws IOException {
        var links = new AtomicReference<>("[{'film_id': 1, 'actor_id': 1}, {'film_id': 1, 'actor_id': 2}]");
        var server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/film_actor", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(links.get().replace('\'', '"').getBytes(StandardCharsets.UTF_8));
            }
        });
        server.start();
        try {
            fixture.writeSettings(SNAPSHOTS.replace(
                    "}}",
                    "}, web: {tables: film_actor, location: 'http://127.0.0.1:"
                            + server.getAddress().getPort() + "'}}"));
            writeTable(fixture, "north/film_actor.csv", "film_id,actor_id", "1,2 1,3");
            writeTable(fixture, "north/customer.csv", "customer_id,email", "1,a ?,a");
            writeTable(fixture, "south/customer.csv", "customer_id,first_name", "2,Ann");
            assertThat(getRowCounts(loadAll(), "customer")).containsExactly(3L, 2L, 0L, 1L, 0L);

            links.set("[{'film_id': 1, 'actor_id': 4}]");
            writeTable(fixture, "south/customer.csv", "customer_id,first_name", "2,Anne");
            loadAll();
        } finally {
            server.stop(0);
        }

        assertThat(fetchRows("select actor_id from staging.film_actor_latest where etl_state = 'present' order by 1"))
                .containsExactly("2", "3", "4");
        assertThat(fetchRows("select place, line from etl.open_error")).containsExactly("north: customer.csv | 3");
        assertThat(fetchRows("select column_name from etl.column_changes(2)")).isEmpty();
        assertThat(fetchRows("select changed_sources::text from etl.table_load where batch_id = 2 order by table_name"))
                .containsExactly("{south}", "{web}");
    }

    private static String formatPayments(int firstId, int count) {
        return String.join(
                " ",
                IntStream.range(firstId, firstId + count)
                        .mapToObj(id -> "%d,%<d,1,,1.00,2024-03-05".formatted(id))
                        .toList());
    }

    @Test
    void collisionsLimitsAndStalenessApplyPerSource() {
        fixture.writeSettings(SNAPSHOTS);
        writeTable(fixture, "north/payment.csv", PAYMENT_HEADER, formatPayments(1, 400));
        for (String time : List.of("2024-03-01", "2024-03-05")) {
            writeTable(fixture, "south/payment.csv", PAYMENT_HEADER, "1,999,1,,1.00," + time);
            assertRefused(this::loadAll, "key_collisions", "south: payment.csv");
        }
        String southRows = formatPayments(501, 12);
        writeTable(
                fixture,
                "south/payment.csv",
                PAYMENT_HEADER,
                southRows.replace("1.00", "?") + " 600,1,1,,1.00,2024-03-01");
        assertRefused(this::loadAll, "12 of the 13 rows", "south: payment.csv, line 2");

        writeTable(fixture, "south/payment.csv", PAYMENT_HEADER, southRows + " 600,1,1,,1.00,2024-03-01");
        loadAll();
        writeTable(fixture, "south/payment.csv", PAYMENT_HEADER, "600,1,1,,2.00,2024-03-01");
        assertRefusedWithRemedy(this::loadAll, Parameter.AS_OF, null, "south: payment.csv may be stale");
        writeTable(fixture, "south/payment.csv", PAYMENT_HEADER, "601,1,1,,2.00,2024-03-06");
        assertRefused(this::loadAll, "13 of the 14 rows of payment are missing from south");
        assertThat(fetchRevenue()).isEqualTo("413 | 413.00");
    }

    @Test
    void copyOfALoadedSourceIsRefusedUnlessAppended() {
        String north = "north: {location: north, local_keys: [payment, customer]}";
        String copy = north.replace("north", "copy");
        Stream.of("north", "copy")
                .forEach(name -> writeTable(fixture, name + "/payment.csv", PAYMENT_HEADER, formatPayments(1, 3)));
        fixture.writeSettings("sources: {" + north + "}");
        loadAll();

        fixture.writeSettings("sources: {" + copy + "}");
        assertThat(catchFailure(Failure.Kind.USAGE, this::loadAll)).hasMessageContaining("is another source");
        fixture.writeSettings("sources: {" + north + ", " + copy + "}");
        assertThat(catchFailure(Failure.Kind.USAGE, this::loadAll))
                .hasMessageContaining("copy may be a copy of north: 3 of 3");
        assertThat(fetchRevenue()).isEqualTo("3 | 3.00");

        fixture.loadSources(LoadRequest::appending);
        assertThat(fetchRevenue()).isEqualTo("6 | 6.00");
    }
}
