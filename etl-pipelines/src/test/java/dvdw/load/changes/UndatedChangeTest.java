package dvdw.load.changes;

import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.warehouse.Parameter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Exports whose last_update is missing, unchanged or wrong, and exports that arrive out of order. */
class UndatedChangeTest extends WarehouseTestBase {
    private static final SourceRowBuilder JANUARY_RENTAL =
            rental(1, "2024-01-10 12:00").withCustomer(7);
    private static final SourceRowBuilder MARCH_RENTAL =
            rental(2, "2024-03-10 12:00").withCustomer(7);

    private static SourceRowBuilder createCustomer(String email) {
        return customer(7).with("email", email).updatedAt("2023-01-01");
    }

    @Test
    void undatedEditBecomesCurrentWithoutChangingEarlierFacts() {
        load(createCustomer("old@example.org"), JANUARY_RENTAL);
        load(createCustomer("new@example.org"), JANUARY_RENTAL);
        load(createCustomer("new@example.org"), JANUARY_RENTAL, MARCH_RENTAL);

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | old@example.org", "2024-01-10 12:00 | new@example.org");
        assertThat(fetchRentalDimension("customer", "email")).containsExactly("old@example.org", "new@example.org");
    }

    @Test
    void fileIsADuplicateOnlyIfItEqualsTheLastOneFromItsPath() {
        load(createCustomer("old@example.org"));
        load(createCustomer("new@example.org"));
        LoadResult duplicate = load(createCustomer("new@example.org"));
        load(createCustomer("old@example.org"));

        assertThat(duplicate.warnings())
                .anyMatch(warning -> warning.contains("identical to the last one loaded from its path"));
        assertThat(getRowCounts(duplicate, "customer")).containsExactly(1L, 0L, 1L, 0L, 0L);
        assertThat(fetchRows("select email from dw.dim_customer where customer_id = 7 order by version"))
                .containsExactly("old@example.org", "new@example.org", "old@example.org");
    }

    @Test
    void duplicateFileWithNewerEventsMakesAnIntermediateExportStale() {
        load(createCustomer("old@example.org"), JANUARY_RENTAL);
        load(createCustomer("old@example.org"), JANUARY_RENTAL, MARCH_RENTAL);

        assertThatThrownBy(() -> load(createCustomer("new@example.org"), JANUARY_RENTAL, rental(3, "2024-02-10")))
                .hasMessageContaining("customer.csv may be stale");
    }

    @Test
    void numberFormatAndUnicodeNormalizationCreateNoVersion() {
        SourceRowBuilder address =
                SourceRowBuilder.address(1).with("phone", "28303384290").with("postal_code", "35200");
        load(customer(7).with("address_id", 1), address.with("district", "San Jos\u00e9"));
        load(address.with("phone", "28303384290.0")
                .with("postal_code", "35200.0")
                .with("district", "San Jose\u0301"));

        assertThat(fetchCustomerVersions(7, "phone, postal_code, district"))
                .containsExactly("1900-01-01 00:00 | 28303384290 | 35200 | San Jos\u00e9");
    }

    @Test
    void staleExportIsRefusedUntilAsOfLoadsItAsHistory() {
        load(
                createCustomer("new@example.org"),
                MARCH_RENTAL.with("return_date", "2024-03-12"),
                payment(1, "2024-01-10", "4.00"));

        assertRefusedWithRemedy(
                () -> load(
                        createCustomer("old@example.org"),
                        JANUARY_RENTAL,
                        MARCH_RENTAL,
                        payment(1, "2024-01-10", "3.00")),
                Parameter.AS_OF,
                "2024-03-12",
                "rental.csv may be stale",
                "line 3 (rental_id 2)");
        fixture.loadSources(request -> request.asOf(Instant.parse("2024-03-11T00:00:00Z")));

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | old@example.org", "2024-03-12 00:00 | new@example.org");
        assertThat(fetchRows("select rental_id, rental_days from dw.fact_rental order by 1"))
                .containsExactly("1 | null", "2 | 2");
        assertThat(fetchRows("select amount from dw.fact_payment")).containsExactly("4.00");
    }

    @Test
    void olderExportThatRevertsNothingAddsItsRows() {
        load(createCustomer("old@example.org"), MARCH_RENTAL);
        load(createCustomer("old@example.org"), customer(8), JANUARY_RENTAL);

        assertThat(fetchRows("select rental_id from dw.fact_rental order by 1")).containsExactly("1", "2");
    }

    @Test
    void asOfOverridesStalenessAndDatesTheExportsChanges() {
        load(createCustomer("old@example.org"), payment(1, "2024-01-10", "3.00"), payment(2, "2024-03-10", "1.00"));
        assertRefusedWithRemedy(
                () -> load(createCustomer("new@example.org"), payment(1, "2024-01-10", "4.00")), Parameter.AS_OF, null);
        fixture.loadSources(request -> request.asOf(Instant.parse("2024-04-01T08:00:00Z")));

        assertThat(fetchRows("select sum(amount) from dw.fact_payment")).containsExactly("5.00");
        assertThat(fetchCustomerVersions(7, "email")).last().isEqualTo("2024-04-01 08:00 | new@example.org");
    }

    @Test
    void futureLastUpdateSetsNeitherEffectiveDateNorWatermark() {
        load(createCustomer("old@example.org"), JANUARY_RENTAL);
        load(createCustomer("new@example.org").updatedAt("2099-01-01"), rental(2, "2098-01-01"), JANUARY_RENTAL);

        assertThat(fetchCustomerVersions(7, "email")).last().isEqualTo("2024-01-10 12:00 | new@example.org");
        assertThat(fetchRows("select max(newest_stamp)::date, max(newest_event)::date from etl.watermark"))
                .containsExactly("2023-01-01 | 2024-01-10");
        assertThat(fetchRows("select distinct year from dw.dim_date where date_key > 0 order by 1"))
                .containsExactly("2024", "2098");
    }

    @Test
    void latestOfSeveralDailyFilesWins() {
        fixture.writeCsv("payment_2024-03-01.csv", SourceTables.PAYMENT, List.of(payment(1, "2024-03-01", "3.00")));
        fixture.loadSources(request -> request);
        fixture.writeCsv("payment_2024-03-02.csv", SourceTables.PAYMENT, List.of(payment(1, "2024-03-01", "4.00")));
        fixture.loadSources(request -> request);
        fixture.writeCsv("payment_2024-03-03.csv", SourceTables.PAYMENT, List.of(payment(2, "2024-03-03", "1.00")));
        LoadResult third = fixture.loadSources(request -> request);

        assertThat(fetchRows("select amount from dw.fact_payment order by payment_id"))
                .containsExactly("4.00", "1.00");
        assertThat(getRowCounts(third, "payment")).containsExactly(3L, 1L, 2L, 0L, 0L);
    }
}
