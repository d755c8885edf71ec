package dvdw.load.changes;

import static dvdw.load.FailureAssertions.assertRefused;
import static dvdw.load.FailureAssertions.assertRefusedWithRemedy;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.film;
import static dvdw.load.SourceRowBuilder.filmCategory;
import static dvdw.load.SourceRowBuilder.payment;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.extract.SourceTables;
import dvdw.load.LoadRequest;
import dvdw.load.LoadResult;
import dvdw.load.SourceDatabaseFixture;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseTestBase;
import dvdw.staging.deletion.DeletionPolicy;
import dvdw.warehouse.Parameter;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Purges, undeclared snapshots, links and soft deletes. */
class DeletionTest extends WarehouseTestBase {
    /** One per day from 2024-01-01, with alternating amounts 1.00 and 2.00. */
    private static List<SourceRowBuilder> createPayments(int firstId, int count) {
        return createRows(
                firstId,
                count,
                id -> payment(id, LocalDate.of(2023, 12, 31).plusDays(id).toString(), 2 - id % 2 + ".00"));
    }

    private static List<SourceRowBuilder> removeRow(List<SourceRowBuilder> rows, int index) {
        rows.remove(index);
        return rows;
    }

    @Test
    void missingFactIsAPurgeOnlyIfTheSourceHasNoOlderRow() {
        fixture.writeSettings("sources: {shop: {location: export, snapshot: true}}");
        fixture.load(createPayments(1, 200));
        LoadResult result = fixture.load(removeRow(createPayments(3, 198), 2));

        assertThat(fetchRows("select payment_id from dw.fact_payment where payment_id < 7 order by 1"))
                .containsExactly("1", "2", "3", "4", "6");
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("2 old rows were purged"));
    }

    @Test
    void sourceThatKeepsOnlyRecentFactsIsRefusedThoughUnderTheLimit() {
        fixture.writeSettings("{load: {purge_after: 999d}, sources: {shop: {location: export, snapshot: true}}}");
        fixture.load(createPayments(1, 300));

        assertRefusedWithRemedy(
                () -> fixture.load(createPayments(12, 290)), Parameter.DELETIONS, "keep", "11 of the oldest rows");
        fixture.loadSources(request -> request.deletions(DeletionPolicy.Choice.KEEP));
        assertThat(fetchRevenue()).isEqualTo("301 | 451.00");
    }

    @ParameterizedTest
    @CsvSource({"true, 20 | 30.00", "false, 21 | 31.00"})
    void fileMissingAFewKnownRowsRequiresAnExplicitSnapshotSetting(boolean snapshot, String expected) {
        fixture.load(createPayments(1, 20));
        fixture.writeExport(removeRow(createPayments(1, 21), 4));
        Path other = fixture.getExportDirectory().resolveSibling("other");
        assertThat(fixture.getExportDirectory().toFile().renameTo(other.toFile()))
                .isTrue();

        assertRefused(() -> fixture.loadDirectory("other", request -> request), "lacks 1", "payment_id 5", "snapshot");
        fixture.writeSettings("sources: {other: {location: other, snapshot: " + snapshot + "}}");
        fixture.loadSources(LoadRequest::appending);
        assertThat(fetchRevenue()).isEqualTo(expected);
    }

    @Test
    void anotherStoresRowsAndRowsBeforeAWindowAreNotMissing() {
        List<SourceRowBuilder> north = removeRow(createPayments(1, 30), 19);
        fixture.load(north);
        loadFile("south/payment.csv", PAYMENT_HEADER, "20,1,1,,2.00,2024-01-20");
        north.addAll(createPayments(31, 1));
        fixture.load(north);
        fixture.load(north.subList(10, north.size()));

        assertThat(fetchRevenue()).isEqualTo("31 | 46.00");
    }

    @Test
    void numberedPartsAreOneSnapshot() {
        fixture.writeCsv("payment_1.csv", SourceTables.PAYMENT, createPayments(1, 2));
        fixture.writeCsv("payment_2.csv", SourceTables.PAYMENT, createPayments(3, 3));
        loadWithSettings("snapshot: true");
        fixture.writeCsv("payment_2.csv", SourceTables.PAYMENT, removeRow(createPayments(3, 3), 1));
        loadWithSettings("snapshot: true");

        assertThat(fetchRows("select payment_id from dw.fact_payment order by 1"))
                .containsExactly("1", "2", "3", "5");
    }

    @Test
    void olderSnapshotDoesNotRestoreARowMissingFromANewerOne() {
        fixture.writeCsv("payment_2024-01-04.csv", SourceTables.PAYMENT, removeRow(createPayments(1, 4), 1));
        loadWithSettings("snapshot: true");
        fixture.writeCsv("payment_2024-01-03.csv", SourceTables.PAYMENT, createPayments(1, 3));
        loadWithSettings("snapshot: true");

        assertThat(fetchRows("select payment_id from dw.fact_payment order by 1"))
                .containsExactly("1", "3", "4");
    }

    @Test
    void linksAreReplacedOnlyByACompleteExport() {
        String linksQuery = "select category_id from dw.bridge_film_category join dw.dim_category using (category_key)"
                + " where film_key > 0 order by 1";
        load(film(1, "One"), filmCategory(1, 1));
        load(filmCategory(1, 2));
        assertThat(fetchRows(linksQuery)).containsExactly("1", "2");

        loadWithSettings("snapshot: true");
        assertThat(fetchRows(linksQuery)).containsExactly("2");
    }

    @ParameterizedTest
    @CsvSource({
        "_ab_cdc_deleted_at, '', 2024-03-02T10:00:00Z",
        "_fivetran_deleted, False, True",
        "Is Deleted, 0, 1",
        "deleted_at, 0001-01-01 00:00:00, 2024-03-02",
        "Op, U, D"
    })
    void commonDeletionMarkersNeedNoSetting(String column, String activeValue, String deletedValue) {
        String header = PAYMENT_HEADER + "," + column;
        loadFile(
                "export/payment.csv",
                header,
                "1,1,1,,3.00,2024-03-01," + activeValue,
                "2,1,1,,4.00,2024-03-01," + activeValue,
                "3,1,1,,9.00,2024-03-01," + deletedValue,
                "4,,,,,," + deletedValue);
        assertThat(fetchRevenue()).isEqualTo("2 | 7.00");

        LoadResult tombstone = loadFile("export/payment.csv", header, "2,,,,,," + deletedValue);
        assertThat(fetchRevenue()).isEqualTo("1 | 3.00");
        assertThat(getRowCounts(tombstone, "payment")).containsExactly(1L, 1L, 0L, 0L, 1L);
    }

    @ParameterizedTest
    @CsvSource({"voided_at, 1 | 3.00", "never, 2 | 7.00"})
    void ambiguousMarkerIsRefusedUntilDeletedWhenIsSet(String setting, String expected) {
        writeFile(
                "export/payment.csv",
                PAYMENT_HEADER + ",Voided At",
                "1,1,1,,3.00,2024-03-01,",
                "2,1,1,,4.00,2024-03-01,2024-03-02");

        assertRefused(() -> loadWithSettings("tables: [payment]"), "Voided At", "deleted_when");
        assertRefused(() -> loadWithSettings("deleted_when: void"), "has no column void");
        loadWithSettings("tables: {payment: {deleted_when: " + setting + "}}");
        assertThat(fetchRevenue()).isEqualTo(expected);
    }

    @Test
    void deletionMarkersApplyInJsonAndInDatabases() {
        try (var database = new SourceDatabaseFixture(fixture)) {
            database.sql.execute(
                    "alter table payment add deleted_at timestamp; update payment set deleted_at = now() where payment_id = 1");
            fixture.loadSources(request -> request);
            database.sql.execute(
                    "update payment set deleted_at = case payment_id when 2 then now() end where payment_id < 3");
            fixture.loadSources(request -> request);
        }
        loadFile(
                "feed/customer.jsonl", "{\"customer_id\": 2, \"store_id\": 1, \"address_id\": 1, \"__deleted\": true}");

        assertThat(fetchRows("select payment_id from dw.fact_payment where payment_id < 4 order by 1"))
                .containsExactly("1", "3");
        assertThat(fetchRows("select customer_id, email from dw.dim_customer where is_deleted"))
                .containsExactly("2 | 2@example.org");
    }

    @Test
    void markerValueThatIsNoBooleanOrTimestampIsRefusedUntilMapped() {
        writeFile(
                "export/payment.csv",
                PAYMENT_HEADER + ",status",
                "1,1,1,,3.00,2024-03-01,paid",
                "2,1,1,,4.00,2024-03-01,void",
                "3,1,1,,1.00,2024-03-01,-");

        assertRefused(() -> loadWithSettings("deleted_when: status"), "values: {status: {paid: false}}");
        loadWithSettings("deleted_when: status, values: {status: {paid: false}}");
        assertThat(fetchRevenue()).isEqualTo("2 | 4.00");
    }

    @Test
    void softDeletedRowIsRestoredOnlyIfItsMarkerIsCleared() {
        loadFile(
                "export/payment.csv",
                PAYMENT_HEADER + ",is_deleted",
                "1,1,1,,3.00,2024-03-01,0",
                "2,1,1,,4.00,2024-03-01,1");
        loadFile("export/payment.csv", PAYMENT_HEADER, "1,1,1,,3.00,2024-03-01", "2,1,1,,4.00,2024-03-01");
        assertThat(fetchRevenue()).isEqualTo("1 | 3.00");

        loadFile("export/payment.csv", PAYMENT_HEADER + ",is_deleted", "2,1,1,,4.00,2024-03-01,");
        assertThat(fetchRevenue()).isEqualTo("2 | 7.00");
    }

    @Test
    void rowsOfAnUnchangedPartAreNotMissing() {
        fixture.writeCsv("payment_store1.csv", SourceTables.PAYMENT, removeRow(createPayments(1, 20), 9));
        fixture.writeCsv("payment_store2.csv", SourceTables.PAYMENT, createPayments(10, 1));
        fixture.loadSources(request -> request);
        fixture.writeCsv("payment_store1.csv", SourceTables.PAYMENT, removeRow(createPayments(1, 21), 9));
        fixture.loadSources(request -> request);

        assertThat(fetchRevenue()).isEqualTo("21 | 31.00");
    }
}
