package dvdw.load.changes;

import static dvdw.load.FailureAssertions.assertRefused;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.load.SourceDatabaseFixture;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimeZoneTest extends WarehouseTestBase {
    private static final String DATE_AND_TIME_KEYS_QUERY =
            "select rental_date_key, rental_time_key, return_date_key from dw.fact_rental order by rental_id";
    private static final SourceRowBuilder WITH_OFFSET =
            rental(1, "2023-12-31 19:00-07:00").with("return_date", "2024-01-02 23:30-07:00");
    private static final SourceRowBuilder LOCAL = rental(2, "2024-01-10 23:30").withCustomer(7);

    @Test
    void dateAndTimeKeysUseTheWrittenOffsetWithoutATimezoneSetting() {
        load(WITH_OFFSET, LOCAL, payment(1, "2024-01-01 00:30+09:00", "1.00"));

        assertThat(fetchRows(DATE_AND_TIME_KEYS_QUERY))
                .containsExactly("20231231 | 1900 | 20240102", "20240110 | 2330 | 0");
        assertThat(fetchRows("select payment_date_key, (paid_at at time zone 'UTC')::text from dw.fact_payment"))
                .containsExactly("20240101 | 2023-12-31 15:30:00");
    }

    @Test
    void sourceTimezoneDeterminesDateAndTimeKeys() {
        fixture.writeExport(List.of(LOCAL));
        loadWithSettings("timezone: America/Denver");

        assertThat(fetchRows(DATE_AND_TIME_KEYS_QUERY)).containsExactly("20240110 | 2330 | 0");
    }

    @Test
    void rebuildChangesTheZoneAndPreservesLocalTimes() {
        SourceRowBuilder[] export = {
            WITH_OFFSET,
            LOCAL,
            customer(7).with("email", "a@x").updatedAt("2024-01-01"),
            customer(7).with("email", "b@x").updatedAt("2024-01-10 23:00"),
            customer(7).with("email", "c@x").updatedAt("2024-01-10 23:45")
        };
        load(export);
        fixture.writeSettings("timezone: Asia/Shanghai");
        assertThatThrownBy(() -> load(export)).hasMessageContainingAll("counts its days in UTC", "dvdw rebuild");

        fixture.createLoader().rebuild();

        assertThat(fetchRows(DATE_AND_TIME_KEYS_QUERY))
                .containsExactly("20240101 | 1000 | 20240103", "20240110 | 2330 | 0");
        assertThat(fetchRentalDimension("customer", "email")).last().isEqualTo("b@x");
        assertThat(load(export).tables()).allMatch(table -> table.loaded() == 0);
    }

    @Test
    void rebuildPreservesDatabaseInstantsAndKeepsTheZoneIfNoneIsSet() {
        String payment =
                "select payment_date_key, (paid_at at time zone 'UTC')::text from dw.fact_payment where payment_id = 20";
        try (var database = new SourceDatabaseFixture(fixture)) {
            fixture.loadSources(request -> request);
            fixture.writeSettings("{timezone: Asia/Shanghai, sources: {shop: {location: '" + database.url + "'}}}");
            fixture.createLoader().rebuild();
            assertThat(fixture.loadSources(request -> request).tables()).allMatch(table -> table.loaded() == 0);
        }
        fixture.writeSettings("");
        fixture.createLoader().rebuild();

        assertThat(fetchRows(payment)).containsExactly("20240102 | 2024-01-01 20:00:00");
    }

    @Test
    void correctionWithoutOffsetsIsRefusedUntilItsZoneIsSet() {
        load(payment(1, "2024-03-01 10:00:37-07:00", "39.90").updatedAt("2024-03-01 10:05:37-07:00"));

        assertRefused(() -> load(payment(1, "2024-03-01 10:00", "3.99").updatedAt("2024-03-01 10:05")), "timezone");
        loadWithSettings("timezone: America/Denver");
        assertThat(fetchRevenue()).isEqualTo("1 | 3.99");
    }
}
