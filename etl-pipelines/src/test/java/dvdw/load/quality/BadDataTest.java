package dvdw.load.quality;

import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.payment;
import static dvdw.load.SourceRowBuilder.rental;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.load.LoadRequest;
import dvdw.load.LoadResult;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import dvdw.warehouse.Remedy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BadDataTest extends WarehouseTestBase {
    private static List<SourceRowBuilder> createPayments(int validCount, int invalidCount) {
        return new ArrayList<>(IntStream.rangeClosed(1, validCount + invalidCount)
                .mapToObj(id -> payment(id, "2024-01-10", id <= validCount ? (id % 5) + ".99" : "n/k"))
                .toList());
    }

    @Test
    void invalidRequiredValueRejectsTheRowAndInvalidOptionalValueIsDropped() {
        LoadResult result = load(
                payment(1, "2024-01-10", "2.99"),
                payment(2, "2024-01-10", "free"),
                payment(3, "", "1.00"),
                rental(1, "2024-01-10").with("return_date", "soon"));

        assertThat(getRowCounts(result, "payment")).containsExactly(3L, 1L, 0L, 2L, 0L);
        assertThat(fetchRows("select rental_id, returned_at from dw.fact_rental"))
                .containsExactly("1 | null");
        assertThat(fetchRows("select kind, place, line, row_key, reason from etl.error_log order by place, line"))
                .containsExactly(
                        "rejected | payment.csv | 3 | 2 | amount \"free\" is not a number",
                        "rejected | payment.csv | 4 | 3 | payment_date is empty",
                        "value_dropped | rental.csv | 2 | 1 | return_date \"soon\" is not a date");
    }

    @Test
    void rawTextExcludesColumnsThatAreNotExtracted() throws Exception {
        Files.writeString(
                Files.createDirectories(fixture.getExportDirectory()).resolve("staff.csv"),
                "staff_id,store_id,password\n1,1,hunter2\n2,north,hunter2\n3,1,hunter2,\"extra\"\n");
        fixture.loadSources(request -> request);

        assertThat(fetchRows("select error_log::text from etl.error_log"))
                .anyMatch(entry -> entry.contains("store_id=north"))
                .noneMatch(entry -> entry.contains("hunter2"));
    }

    @Test
    void rejectsAreToleratedUpToTenRowsOrFivePercent() {
        assertThat(getRowCounts(fixture.load(createPayments(5, 10)), "payment")).containsExactly(15L, 5L, 0L, 10L, 0L);
        assertThat(getRowCounts(fixture.load(createPayments(209, 11)), "payment"))
                .containsExactly(220L, 204L, 5L, 11L, 0L);
    }

    @Test
    void refusedBatchStoresOnlyItsErrorsAndDoesNotAffectLaterLoads() {
        List<SourceRowBuilder> export = createPayments(208, 11);
        export.add(customer(7).with("email", "refused@example.org").updatedAt("2024-01-01"));

        assertThatThrownBy(() -> fixture.load(export))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.kind()).isEqualTo(Failure.Kind.REFUSED))
                .hasMessageContaining("11 of the 219 rows of payment")
                .hasMessageContaining("payment.csv, line 210: amount \"n/k\" is not a number");
        assertThat(fetchRows("select status from etl.batch")).containsExactly("refused");
        assertThat(fetchRows("select (select count(*) from etl.error_log), (select count(*) from etl.watermark),"
                        + " (select count(*) from staging.payment), (select count(*) from etl.deferred_index)"))
                .containsExactly("11 | 0 | 0 | 0");

        load(customer(7).with("email", "kept@example.org").updatedAt("2024-02-01"));
        assertThat(fetchCustomerVersions(7, "email")).containsExactly("1900-01-01 00:00 | kept@example.org");
    }

    @Test
    void rejectsThatWouldLeaveATableEmptyRefuseTheBatch() {
        assertThatThrownBy(() -> fixture.load(createPayments(0, 2))).hasMessageContaining("would leave it empty");
    }

    @Test
    void firstLoadRestoresAllIndexesAndPrimaryKeys() {
        String definitionsQuery = "select indexdef from pg_indexes where schemaname in ('dw', 'staging')"
                + " union all select conname from pg_constraint where contype = 'p' order by 1";
        List<String> before = fetchRows(definitionsQuery);

        load(rental(1, "2024-01-10"), payment(1, "2024-01-10", "1.00"), customer(1));

        assertThat(fetchRows(definitionsQuery)).isEqualTo(before);
    }

    @Test
    void differentSourceIsRefusedUnlessAppending() throws Exception {
        load(payment(1, "2024-01-10", "1.00"));
        fixture.writeExport(List.of(payment(2, "2024-02-10", "2.00")));
        Path february = Files.move(
                fixture.getExportDirectory(), fixture.getExportDirectory().resolveSibling("february"));
        var request = LoadRequest.of(
                List.of(SourceSettings.ofLocation(february.toString(), SourceTables.ALL, ZoneOffset.UTC)));

        assertThatThrownBy(() -> fixture.createLoader().load(request))
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.remedies())
                                .map(Remedy::parameter)
                                .containsExactly(Parameter.APPEND, Parameter.HOME));
        fixture.createLoader().load(request.appending());
        fixture.createLoader().load(request);

        assertThat(fetchRows("select sum(amount) from dw.fact_payment")).containsExactly("3.00");
    }
}
