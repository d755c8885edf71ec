package dvdw.load.property;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceDatabaseFixture;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseDump;
import dvdw.load.WarehouseFixture;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Property tests with few keys and few values, so that random changes often collide. */
class RandomHistoryTest {
    private static final int CHANGE_COUNT = 90;
    private static final String EFFECTIVE_DATE = "to_char(effective_date, 'YYYY-MM-DD HH24:MI')";

    @Property(tries = 8, seed = "20240301", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void incrementalLoadMatchesReferenceModelForAnyBatchOrder(@ForAll long seed) {
        var random = new Random(seed);
        List<SourceRowBuilder> history = IntStream.range(0, CHANGE_COUNT)
                .mapToObj(hour -> createRandomChange(random).updatedAt(formatTimestamp(hour)))
                .toList();
        var model = new ReferenceModel(history);

        try (var shuffled = new WarehouseFixture();
                var singleBatch = new WarehouseFixture()) {
            splitIntoBatches(history, random).forEach(batch -> loadAsCorrections(shuffled, batch));
            loadAsCorrections(singleBatch, history);

            assertThat(shuffled.fetchRows("select customer_id, version, " + EFFECTIVE_DATE + ", last_name, email, city"
                            + " from dw.dim_customer where customer_key > 0 order by 1, 2"))
                    .isEqualTo(model.listCustomerVersions());
            assertThat(shuffled.fetchRows("select staff_id, version, " + EFFECTIVE_DATE + ", store_id, is_manager"
                            + " from dw.dim_staff where staff_key > 0 order by 1, 2"))
                    .isEqualTo(model.listStaffVersions());
            assertThat(shuffled.fetchRows("""
                            select rental_id, email, dim_customer.city, dim_staff.store_id as staff_store, is_manager,
                                dim_store.store_id, rental_price
                            from dw.fact_rental join dw.dim_customer using (customer_key)
                            join dw.dim_staff using (staff_key) join dw.dim_store using (store_key) order by 1""")).isEqualTo(model.listRentals());
            assertThat(shuffled.fetchRows("""
                            select payment_id, amount, email, dim_customer.city, dim_store.store_id
                            from dw.fact_payment join dw.dim_customer using (customer_key)
                            join dw.dim_store using (store_key) order by 1""")).isEqualTo(model.listPayments());
            assertThat(WarehouseDump.dumpWithoutKeys(shuffled)).isEqualTo(WarehouseDump.dumpWithoutKeys(singleBatch));
            assertRebuildChangesNothing(shuffled);
        }
    }

    @Property(tries = 4, seed = "20240302", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void warehouseMatchesSourceDatabaseForAnyLastUpdate(@ForAll long seed) {
        var random = new Random(seed);
        try (var fixture = new WarehouseFixture();
                var database = new SourceDatabaseFixture(fixture)) {
            for (int day = 0; day < 5; day++) {
                fixture.loadSources(request -> request.accepting("key_collisions"));
                assertThat(fixture.fetchRows("select customer_id || email from dw.dim_customer"
                                + " where is_current and not is_deleted and email is not null order by 1"))
                        .isEqualTo(database.sql.fetchValues("select customer_id || email from customer order by 1"));
                String payments = "select payment_id || '=' || amount from %s order by payment_id";
                assertThat(fixture.fetchRows(payments.formatted("dw.fact_payment")))
                        .isEqualTo(database.sql.fetchValues(payments.formatted("payment")));
                for (int edit = 0; edit < 6; edit++) {
                    database.sql.execute(createRandomStatement(random));
                }
            }
            assertRebuildChangesNothing(fixture);
        }
    }

    /** A random change of a fact may alter its time and its customer at once. */
    private static void loadAsCorrections(WarehouseFixture fixture, List<SourceRowBuilder> rows) {
        fixture.writeExport(rows);
        fixture.loadSources(request -> request.accepting("key_collisions"));
    }

    private static void assertRebuildChangesNothing(WarehouseFixture fixture) {
        List<String> dumpBeforeRebuild = WarehouseDump.dumpWithKeys(fixture);
        fixture.createLoader().rebuild();
        assertThat(WarehouseDump.dumpWithKeys(fixture)).isEqualTo(dumpBeforeRebuild);
    }

    /** Shuffles the rows and splits them at random. Some rows and one whole batch are duplicated. */
    private static List<List<SourceRowBuilder>> splitIntoBatches(List<SourceRowBuilder> history, Random random) {
        List<SourceRowBuilder> rows = new ArrayList<>(history);
        random.ints(10, 0, history.size()).forEach(index -> rows.add(history.get(index)));
        Collections.shuffle(rows, random);
        List<List<SourceRowBuilder>> batches = new ArrayList<>();
        for (int from = 0; from < rows.size(); ) {
            int to = Math.min(rows.size(), from + 1 + random.nextInt(45));
            batches.add(rows.subList(from, to));
            from = to;
        }
        batches.add(batches.get(random.nextInt(batches.size())));
        return batches;
    }

    private static SourceRowBuilder createRandomChange(Random random) {
        int id = 1 + random.nextInt(3);
        int otherId = 1 + random.nextInt(3);
        String happenedAt = formatTimestamp(random.nextInt(CHANGE_COUNT));
        return switch (random.nextInt(11)) {
            case 0, 1 ->
                SourceRowBuilder.customer(id)
                        .with("address_id", otherId)
                        .with("email", pickRandom(random, "", "a@example.org"))
                        .with("last_name", pickRandom(random, "Li", "Wu"));
            case 2 -> SourceRowBuilder.address(id).withCity(otherId);
            case 3 -> SourceRowBuilder.city(id, pickRandom(random, "Leeds", "York"));
            case 4 -> SourceRowBuilder.staff(id).withStore(otherId);
            case 5 -> SourceRowBuilder.store(id).with("manager_staff_id", otherId);
            case 6 -> SourceRowBuilder.copy(id).withStore(otherId).with("film_id", pickRandom(random, "1", "2"));
            case 7 -> SourceRowBuilder.film(id, "Film").with("rental_rate", pickRandom(random, "0.99", "2.99"));
            case 8, 9 ->
                SourceRowBuilder.rental(1 + random.nextInt(9), happenedAt)
                        .withCustomer(1 + random.nextInt(4))
                        .with("inventory_id", id)
                        .with("staff_id", otherId);
            default ->
                SourceRowBuilder.payment(1 + random.nextInt(9), happenedAt, pickRandom(random, "1.00", "2.50"))
                        .withCustomer(id)
                        .with("staff_id", otherId)
                        .with("rental_id", 1 + random.nextInt(9));
        };
    }

    private static String createRandomStatement(Random random) {
        int customer = 1 + random.nextInt(4);
        int payment = 2985 + random.nextInt(20) + 1024 * random.nextInt(2);
        String lastUpdate = pickRandom(
                random, "null", "'2023-01-01'", "'2024-01-01'", "'2024-03-01'", "'2024-06-01'", "'2099-01-01'");
        return switch (random.nextInt(5)) {
            case 0 -> "delete from customer where customer_id = " + customer;
            case 1 -> "delete from payment where payment_id = " + payment;
            case 2 ->
                "insert into payment values (%d, %d, 1, null, %d, '2024-05-0%d') on conflict (payment_id) do update set amount = excluded.amount"
                        .formatted(payment, customer, 1 + random.nextInt(3), 1 + random.nextInt(9));
            default ->
                "insert into customer values (%d, 1, 1, '%s', '', %s) on conflict (customer_id) do update set email = excluded.email, last_update = excluded.last_update"
                        .formatted(customer, pickRandom(random, "a@example.org", "b@example.org"), lastUpdate);
        };
    }

    private static String formatTimestamp(int hour) {
        return LocalDateTime.of(2024, 1, 1, 0, 0).plusHours(hour).toString().replace('T', ' ');
    }

    private static String pickRandom(Random random, String... values) {
        return values[random.nextInt(values.length)];
    }
}
