package dvdw.load.changes;

import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.staging.deletion.DeletionPolicy;
import java.time.LocalDateTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The as-of is derived from the current rows, and ignores outlier dates. */
class OutlierTest extends WarehouseTestBase {
    private static final SourceRowBuilder FIRST = rental(1, "2024-03-01 10:00");
    private static final SourceRowBuilder SECOND = rental(2, "2024-03-02 10:00").with("inventory_id", 2);
    private static final SourceRowBuilder THIRD = rental(3, "2024-03-03 10:00").with("inventory_id", 3);

    private String fetchAsOf() {
        return fetchRows("select as_of::date from etl.batch order by batch_id desc limit 1")
                .getFirst();
    }

    @Test
    void mistypedYearWarnsUntilItIsCorrected() {
        LoadResult mistyped = load(FIRST, SECOND, THIRD.with("rental_date", "2025-03-03 10:00"));

        assertThat(fetchAsOf()).isEqualTo("2024-03-02");
        assertThat(mistyped.warnings())
                .anyMatch(warning -> warning.contains("outlier_dates") && warning.contains("id=3"));

        assertThat(load(FIRST, SECOND, THIRD).warnings()).noneMatch(warning -> warning.contains("outlier_dates"));
        assertThat(fetchAsOf()).isEqualTo("2024-03-03");
    }

    @Test
    void mistypedMonthIsAnOutlierAmongFrequentEvents() {
        List<SourceRowBuilder> rows = createRows(
                1,
                1_500,
                id -> payment(
                        id, LocalDateTime.of(2024, 1, 1, 0, 0).plusHours(id).toString(), id % 7 + ".50"));
        rows.add(payment(2_000, "2024-04-03", "1.00"));
        fixture.load(rows);

        assertThat(fetchAsOf()).isEqualTo("2024-03-03");
    }

    @Test
    void gapAfterManyEqualTimestampsIsNotAnOutlier() {
        List<SourceRowBuilder> rows = createRows(1, 200, id -> payment(id, "2024-03-01", id % 7 + ".50"));
        rows.add(payment(201, "2024-04-03", "1.00"));
        fixture.load(rows);

        assertThat(fetchAsOf()).isEqualTo("2024-04-03");
    }

    @Test
    void correctedDateMovesTheAsOfAndTheWatermarkBack() {
        load(customer(7).with("email", "a@x"), FIRST, SECOND, THIRD.with("rental_date", "2024-03-30 10:00"));
        load(customer(7).with("email", "b@x"), FIRST, SECOND, THIRD);
        loadFile("2024-03-04/customer.csv", "customer_id,store_id,address_id,email", "7,1,7,c@x");

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-03-03 10:00 | b@x", "2024-03-05 00:00 | c@x");
        assertThat(fetchRows("select max(newest_event)::date from etl.watermark"))
                .containsExactly("2024-03-03");
    }

    @Test
    void asOfFallsBackPastTheStoredRecentEventsWhenTheNewestFactsAreDeleted() {
        fixture.writeSettings("sources: {shop: {location: export, snapshot: true}}");
        List<SourceRowBuilder> rows = createRows(
                1,
                1_500,
                id -> payment(
                        id, LocalDateTime.of(2024, 1, 1, 0, 0).plusHours(id).toString(), id % 7 + ".50"));
        fixture.load(rows);
        fixture.writeExport(rows.subList(0, 240));
        fixture.loadSources(request -> request.deletions(DeletionPolicy.Choice.APPLY));

        assertThat(fetchAsOf()).isEqualTo("2024-01-11");
    }

    @Test
    void placeholderReturnDateMeansNotReturned() {
        List<String> placeholders =
                List.of("2099-12-31", "9999-12-31 23:59:59", "2038-01-19", "1900-01-01", "1970-01-01", "infinity");
        fixture.load(createRows(
                0, placeholders.size(), id -> rental(id, "2024-03-01").with("return_date", placeholders.get(id))));

        assertThat(
                        fetchRows(
                                "select count(*), count(returned_at), (select count(*) from etl.error_log) from dw.fact_rental"))
                .containsExactly("6 | 0 | 0");
    }

    @Test
    void correctingAMistypedDateRedatesTheChangesDatedByIt() {
        SourceRowBuilder later = rental(4, "2024-03-04 10:00").withCustomer(7);
        load(customer(7).with("email", "a@x"), FIRST.withCustomer(7));
        load(
                customer(7).with("email", "b@x"),
                FIRST.withCustomer(7),
                SECOND,
                THIRD.with("rental_date", "2024-05-03 10:00"));
        load(customer(7).with("email", "b@x"), FIRST.withCustomer(7), SECOND, THIRD, later);

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-03-03 10:00 | b@x");
        assertThat(fetchRentalDimension("customer", "email")).containsExactly("a@x", "null", "null", "b@x");
    }

    @Test
    void correctionIsAppliedThoughLastUpdateHadTheSameTypo() {
        load(FIRST, SECOND, THIRD.with("rental_date", "2024-03-13 10:00").updatedAt("2024-03-13 10:00"));
        load(FIRST, SECOND, THIRD.updatedAt("2024-03-04 09:00"));

        assertThat(fetchAsOf()).isEqualTo("2024-03-03");
    }

    @Test
    void mistypedLastUpdateIsSupersededByTheMembersNextChange() {
        String header = "customer_id,store_id,address_id,email,last_update";
        load(FIRST, SECOND, THIRD, customer(7).with("email", "a@x").updatedAt("2024-01-01"));
        loadFile("2024-03-04/customer.csv", header, "7,1,7,b@x,2024-04-04 09:00");
        loadFile("2024-03-06/customer.csv", header, "7,1,7,c@x,2024-03-06 09:00");

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-03-04 23:59 | b@x", "2024-03-06 09:00 | c@x");
    }

    @ParameterizedTest
    @CsvSource({"1, 2024-09-02", "12, 2025-03-02"})
    void mistypedDatesInASmallDataSetDoNotMoveTheAsOf(int mistypedCount, String mistypedDay) {
        List<SourceRowBuilder> rows = createRows(
                1,
                40,
                id -> payment(
                        id, LocalDateTime.of(2024, 3, 1, 0, 0).plusHours(id).toString(), id + ".50"));
        rows.addAll(createRows(41, mistypedCount, id -> payment(id, mistypedDay + " 10:" + id, "1.00")));
        fixture.load(rows);

        assertThat(fetchAsOf()).isEqualTo("2024-03-02");
    }
}
