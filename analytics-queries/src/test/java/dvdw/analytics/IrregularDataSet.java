package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.withFirstName;

import dvdw.extract.SourceTables;
import dvdw.load.SourceRowBuilder;
import java.time.LocalDate;
import java.util.Random;

/**
 * Fifteen seeded months of three stores in Asia/Shanghai, with the irregularities of real data: films in no or several
 * categories, transferred copies and missing dimension rows. Customers with even ids have South as their home store.
 */
public final class IrregularDataSet {
    public static final String MARKUP_TITLE = "</script><b>bold</b><img src=x>";
    public static final String FORMULA_TITLE = "=1+1";
    public static final String MARKUP_STORE = "<i>East</i> {a|b}";

    private static final int FILM_COUNT = 12;
    private static final int COPY_COUNT = 72;
    private static final int CUSTOMER_COUNT = 40;
    private static final int DAY_COUNT = 440;
    private static final LocalDate FIRST_DAY = LocalDate.parse("2023-01-01");

    private IrregularDataSet() {}

    /** Loaded once for all tests, which only read it. Its last rental is on 15 March 2024. */
    public static final AnalyticsFixture FIXTURE = load(new Random(7));

    private static AnalyticsFixture load(Random random) {
        var fixture = new AnalyticsFixture().applySettings("timezone: Asia/Shanghai");
        fixture.add(
                SourceRowBuilder.store(3).with("name", MARKUP_STORE),
                SourceRowBuilder.city(1, "Leeds"),
                SourceRowBuilder.city(2, "York"));
        addCatalogue(fixture, random);
        addCustomersAndStaff(fixture);
        for (int day = 0; day < DAY_COUNT; day++) {
            for (int i = 0; i < 8; i++) {
                addRandomRental(fixture, random, day);
            }
        }
        Runtime.getRuntime().addShutdownHook(new Thread(fixture::close));
        return fixture.add(SourceRowBuilder.payment(1_000_000, "2024-02-10", "0.07"))
                .load();
    }

    private static void addCatalogue(AnalyticsFixture fixture, Random random) {
        for (int id = 1; id <= FILM_COUNT; id++) {
            String title = id == 1 ? MARKUP_TITLE : id == 2 ? FORMULA_TITLE : "Film_x0041_" + id;
            fixture.add(
                            SourceRowBuilder.category(id, "Category " + id),
                            withFirstName(SourceRowBuilder.of(SourceTables.ACTOR, id), "Actor " + id))
                    .add(SourceRowBuilder.film(id, title)
                            .with("rating", id % 2 == 0 ? "PG" : "")
                            .with("release_year", 2024 - id % 3)
                            .with("rental_rate", 4)
                            .with("replacement_cost", 5));
            for (int link = 0; link < id % 4; link++) {
                fixture.add(
                        SourceRowBuilder.filmCategory(id, 1 + (id + link) % 5),
                        SourceRowBuilder.filmActor(id, 1 + (id + 2 * link) % 7));
            }
        }
        for (int id = 1; id <= COPY_COUNT; id++) {
            SourceRowBuilder copy = copy(id, 1 + id % FILM_COUNT, 1 + id / 25);
            fixture.add(copy.updatedAt("2022-01-01"));
            if (id % 9 == 0) {
                fixture.add(copy.withStore(1 + random.nextInt(3)).updatedAt("2024-02-01 03:00:00"));
            }
        }
    }

    private static void addCustomersAndStaff(AnalyticsFixture fixture) {
        for (int id = 1; id <= CUSTOMER_COUNT; id++) {
            SourceRowBuilder customer = withFirstName(
                            SourceRowBuilder.customer(id), id % 2 == 0 ? "Southerner" : "Northerner")
                    .with("last_name", "No" + id)
                    .with("email", "customer" + id + "@example.com")
                    .withStore(2 - id % 2);
            fixture.add(customer.with("membership_tier", "basic").updatedAt("2022-01-01"))
                    .add(SourceRowBuilder.address(id).withCity(1 + id % 2).with("phone", "555-01" + id))
                    .add(withFirstName(SourceRowBuilder.staff(id), "Staff " + id));
            if (id % 5 == 0) {
                fixture.add(customer.with("membership_tier", "gold").updatedAt("2024-02-01 03:00:00"));
            }
        }
    }

    /** Copies with low ids are rented most, and customers 1 to 8 have no rental in the last 70 days. */
    private static void addRandomRental(AnalyticsFixture fixture, Random random, int day) {
        LocalDate date = FIRST_DAY.plusDays(day);
        int customer =
                day < DAY_COUNT - 70 ? 1 + random.nextInt(CUSTOMER_COUNT + 1) : 9 + random.nextInt(CUSTOMER_COUNT - 7);
        int copy = random.nextInt(30) == 0 ? COPY_COUNT + 1 : 1 + (int) (COPY_COUNT * Math.pow(random.nextDouble(), 3));
        String timestamp = date + " " + (10 + random.nextInt(14)) + ":30:00";
        SourceRowBuilder rental =
                fixture.createRental(customer, copy, timestamp).with("staff_id", 1 + random.nextInt(4));
        boolean isReturned = day < DAY_COUNT - 30 || copy < COPY_COUNT / 2;
        fixture.add(isReturned ? rental.with("return_date", date.plusDays(1 + random.nextInt(3))) : rental)
                .add(fixture.createPayment(rental, timestamp, random.nextInt(6) + "." + (10 + random.nextInt(90))));
    }
}
