package dvdw.load.changes;

import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.warehouse.Parameter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The effective time of an export's undated changes, and loading an older export after a newer one. */
class ExportTimeTest extends WarehouseTestBase {
    private static final String HEADER = "customer_id,store_id,address_id,email";

    @ParameterizedTest
    @ValueSource(strings = {"123", "132", "213", "231", "312", "321"})
    void revertedValueHasThreeVersionsInAnyLoadOrder(String order) {
        for (char month : order.toCharArray()) {
            loadFile("export/customer_2024-0" + month + "-10.csv", HEADER, "7,1,," + (month == '2' ? "b@x" : "a@x"));
        }

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-02-11 00:00 | b@x", "2024-03-11 00:00 | a@x");
    }

    @Test
    void datedFilesInOneLoadCreateTheSameVersionsAsSeparateLoads() {
        List<String> emails = List.of("a@x", "a@x", "b@x", "b@x", "a@x");
        for (int day = 1; day <= emails.size(); day++) {
            writeFile("export/customer_2024030" + day + ".csv", HEADER, "7,1,," + emails.get(day - 1), "8,1,,c@x");
        }
        LoadResult result = fixture.loadSources(request -> request);

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-03-04 00:00 | b@x", "2024-03-06 00:00 | a@x");
        assertThat(getRowCounts(result, "customer")).containsExactly(10L, 4L, 6L, 0L, 0L);
    }

    @Test
    void datedSubdirectoriesCreateTheSameVersionsAsDatedFilesAndAreReadOnce() {
        writeFile("export/2024/03/01/customer.csv", HEADER, "7,1,,a@x");
        writeFile("export/2024/03/03/customer.csv", HEADER, "7,1,,b@x");
        fixture.loadSources(request -> request);
        // The same name and content as on the first day.
        writeFile("export/2024/03/05/customer.csv", HEADER, "7,1,,a@x");
        LoadResult result = fixture.loadSources(request -> request);

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-03-04 00:00 | b@x", "2024-03-06 00:00 | a@x");
        assertThat(getRowCounts(result, "customer")).containsExactly(3L, 1L, 2L, 0L, 0L);
        assertThat(fetchRows("select place from etl.extract where export_id is not null order by extract_id"))
                .containsExactly("2024/03/01/customer.csv", "2024/03/03/customer.csv", "2024/03/05/customer.csv");
    }

    @ParameterizedTest
    @CsvSource({
        "2024-03-05/customer.csv, 2024-03-06 00:00",
        "shop/customer_2024-03-05T1830.csv, 2024-03-05 18:30",
        "shop/customer_20240305_183000.csv, 2024-03-05 18:30",
        "shop/customer_2024-03-05_0001.csv, 2024-03-06 00:00",
        "shop/customer_2024-02.csv, 2024-03-01 00:00",
        "2024-01-31/2024-03-05 customer.csv, 2024-03-06 00:00",
        "shop/customer_17.csv, 2024-01-15 12:00"
    })
    void fileOrDirectoryNameSetsTheEffectiveDate(String path, String expectedStart) {
        load(customer(7).with("email", "a@x"), rental(1, "2024-01-15 12:00"));
        loadFile(path, HEADER, "7,1,7,b@x");

        assertThat(fetchCustomerVersions(7, "email")).last().isEqualTo(expectedStart + " | b@x");
    }

    @Test
    void asOfRedatesADuplicateFileAndOverridesOnlyTheNewestFileDate() {
        writeFile("export/customer_2024-01-10.csv", HEADER, "7,1,,a@x");
        writeFile("export/customer_2024-02-10.csv", HEADER, "7,1,,b@x");
        fixture.loadSources(request -> request.asOf(Instant.parse("2024-02-20T08:00:00Z")));
        loadFile("2024-03-01/customer.csv", HEADER, "7,1,,c@x");
        fixture.loadSources(request -> request.asOf(Instant.parse("2024-04-01T08:00:00Z")));

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly(
                        "1900-01-01 00:00 | a@x",
                        "2024-02-20 08:00 | b@x",
                        "2024-03-02 00:00 | c@x",
                        "2024-04-01 08:00 | b@x");
    }

    @Test
    void undatedFileIsOrderedBeforeDatedFiles() {
        writeFile("export/customer.csv", HEADER, "7,1,,a@x");
        writeFile("export/payment_2024-03-09.csv", PAYMENT_HEADER, "1,7,1,,1.00,2024-03-09");
        loadFile("export/customer_2024-03-01.csv", HEADER, "7,1,,b@x");

        assertThat(fetchCustomerVersions(7, "email"))
                .containsExactly("1900-01-01 00:00 | a@x", "2024-03-02 00:00 | b@x");
    }

    @Test
    void directoryThatIsWrittenLongAfterItsDateIsDatedByItsEvents() {
        loadFile("2024-01-01/customer.csv", HEADER, "7,1,,a@x");
        writeFile("2024-01-01/customer.csv", HEADER, "7,1,,b@x");
        loadFile(
                "2024-01-01/rental.csv",
                RENTAL_HEADER,
                "1,2024-03-01 10:00,1,7,1,2024-03-02 10:00",
                "2,2024-03-03 10:00,1,7,1,2024-03-04 10:00");

        assertThat(fetchRentalDimension("customer", "email")).containsOnly("a@x");
    }

    @Test
    void mistypedYearInANameIsRefusedUntilAsOfIsGiven() {
        loadFile("export/payment_2024-03-01.csv", PAYMENT_HEADER, "1,1,1,,1.00,2024-03-01");

        assertRefusedWithRemedy(
                () -> loadFile("export/payment_2025-03-02.csv", PAYMENT_HEADER, "1,1,1,,2.00,2024-03-01"),
                Parameter.AS_OF,
                null,
                "payment_2025-03-02.csv");
        fixture.loadSources(request -> request.asOf(Instant.parse("2024-03-02T20:00:00Z")));
        loadFile("export/payment_2024-03-03.csv", PAYMENT_HEADER, "1,1,1,,3.00,2024-03-01");

        assertThat(fetchRevenue()).isEqualTo("1 | 3.00");
    }

    @Test
    void eachStoresExportIsCurrentAndAnEarlierOneOfTheDayRevertsNothing() {
        loadFile("north/customer.csv", HEADER, "7,1,,a@x");
        loadFile("south/rental.csv", RENTAL_HEADER, "101,2024-03-01 17:00,2,7,2,");
        writeFile("north/customer.csv", HEADER, "7,1,,b@x");
        loadFile("north/rental.csv", RENTAL_HEADER, "1,2024-03-02 21:00,1,7,1,");
        writeFile("south/customer.csv", HEADER, "7,1,,a@x");
        LoadResult south = loadFile("south/rental.csv", RENTAL_HEADER, "101,2024-03-01 17:00,2,7,2,2024-03-02 16:00");

        assertThat(fetchRows("select rental_id from dw.fact_rental where returned_at is not null"))
                .containsExactly("101");
        assertThat(fetchRows("select email from dw.dim_customer where customer_id = 7 and is_current"))
                .containsExactly("b@x");
        assertThat(south.warnings())
                .anyMatch(warning -> warning.contains("skipped, because a later export of the same day"));
    }

    @Test
    void newerFullExportIsCurrentThoughItsClockWasSetBack() {
        List<SourceRowBuilder> rows = createRows(
                1, 12, id -> payment(id, "2024-03-01 10:00", id + ".00").updatedAt("2024-03-01 10:00"));
        fixture.load(rows);
        rows.set(0, rows.getFirst().with("amount", "101.00").updatedAt("2023-03-02 10:00"));
        rows.add(payment(13, "2024-03-02 10:00", "0.50"));
        fixture.load(rows);

        assertThat(fetchRevenue()).isEqualTo("13 | 178.50");
    }

    @Test
    void rereadAfterASettingChangeDoesNotRevertALaterCorrection() {
        load(payment(1, "2024-03-01", "1.00"), payment(2, "2024-03-02", "2.00").with("payment_method", "c"));
        loadFile("2024-03-05/payment.csv", PAYMENT_HEADER, "1,1,1,,7.00,2024-03-01");

        for (String method : List.of("cash", "card")) {
            loadWithSettings("values: {payment_method: {c: " + method + "}}");
            assertThat(fetchRows("select amount, payment_method from dw.fact_payment order by payment_id"))
                    .containsExactly("7.00 | unknown", "2.00 | " + method);
        }
    }
}
