package dvdw.load.quality;

import static dvdw.extract.SourceTables.PAYMENT;
import static dvdw.load.FailureAssertions.catchRefusal;
import static dvdw.load.SourceRowBuilder.createRows;
import static dvdw.load.SourceRowBuilder.filmActor;
import static dvdw.load.SourceRowBuilder.payment;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadResult;
import dvdw.load.SourceDatabaseFixture;
import dvdw.load.SourceRowBuilder;
import dvdw.load.WarehouseFixture;
import dvdw.quality.ErrorDismissals;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When a load closes an entry of the error log, and when it must not. */
class CorrectionsTest extends QualityCheckTestBase {
    private static final SourceRowBuilder VALID = payment(1, "2024-01-15", "2.99");
    private static final SourceRowBuilder MISTYPED = payment(2, "2024-01-15", "four");
    private static final SourceRowBuilder CORRECTED = payment(2, "2024-01-15", "4.00");
    private static final SourceRowBuilder KEYLESS = CORRECTED.with("payment_id", "two");
    private static final SourceRowBuilder NEXT_DAY = payment(3, "2024-01-16", "1.99");

    @Test
    void rejectedRowIsListedOnceUntilItIsCorrected() {
        fixture.load(VALID, MISTYPED);
        assertThat(fetchCheckResult("outcome, offending_rows", "required_values"))
                .containsExactly("warned | 1");
        fixture.load(VALID, MISTYPED);
        assertThat(fetchOpenKeys()).containsExactly("2");

        fixture.load(VALID, CORRECTED);

        assertCheckPassed("required_values");
        assertThat(fetchOpenKeys()).isEmpty();
        assertThat(fixture.fetchRows("select sum(amount) from dw.fact_payment")).containsExactly("6.99");
    }

    @Test
    void laterFileWithoutTheRowLeavesItsEntryOpen() {
        fixture.load(VALID, MISTYPED);
        fixture.load(payment(3, "2024-01-16", "1.99"));

        assertThat(fetchOpenKeys()).containsExactly("2");
    }

    @Test
    void correctionInALaterFilePersistsWhenTheOldFileIsReadAgain() {
        fixture.writeCsv("payment_2024-01-15.csv", PAYMENT, List.of(VALID, MISTYPED));
        fixture.loadSources(request -> request);
        fixture.writeCsv("payment_2024-01-16.csv", PAYMENT, List.of(CORRECTED));

        for (int load = 0; load < 3; load++) {
            fixture.loadSources(request -> request);
            assertThat(fetchOpenKeys()).isEmpty();
        }
    }

    @Test
    void entryWithAnInvalidKeyClosesWhenItsFileIsCorrected() {
        fixture.load(VALID, CORRECTED.with("payment_id", "two"));
        assertThat(fetchOpenKeys()).containsExactly("null");

        fixture.load(VALID, CORRECTED);

        assertThat(fetchOpenKeys()).isEmpty();
    }

    @Test
    void refusedBatchClosesNoEntry() {
        fixture.load(VALID, MISTYPED);
        List<SourceRowBuilder> rows = createRows(3, 20, id -> payment(id, "2024-01-16", "0"));
        rows.add(CORRECTED);

        catchRefusal(() -> fixture.load(rows));

        assertThat(fetchOpenKeys()).containsExactly("2");
    }

    @Test
    void rejectsOfARefusedBatchAreListedButFailNoLaterCheck() {
        fixture.load(VALID);
        List<SourceRowBuilder> rows = createRows(3, 20, id -> payment(id, "2024-01-16", "0"));
        rows.add(MISTYPED);
        catchRefusal(() -> fixture.load(rows));

        assertThat(fetchOpenKeys()).containsExactly("2");
        assertThat(runOnWarehouse("required_values").failedRowCount()).isZero();
    }

    @Test
    void keylessEntryOfRefusedBatchClosesOnlyWhenItsFileIsPublished() {
        fixture.writeCsv("payment_2024-01-15.csv", PAYMENT, List.of(VALID.with("payment_id", "one"), MISTYPED));
        catchRefusal(this::loadSources);

        fixture.load(NEXT_DAY);
        assertThat(fetchOpenKeys()).containsExactlyInAnyOrder("null", "2");

        fixture.writeExport(List.of());
        fixture.writeCsv("payment_2024-01-15.csv", PAYMENT, List.of(VALID));
        loadSources();
        assertThat(fetchOpenKeys()).containsExactly("2");
    }

    @Test
    void entriesOfAllBatchesStayOpenUntilTheCorrectionClosesThemTogether() {
        fixture.load(VALID, MISTYPED);
        fixture.load(VALID, NEXT_DAY, MISTYPED.with("amount", "fuor"));
        fixture.load(payment(4, "2024-01-17", "1.99"));

        assertThat(fetchClosingBatches()).containsExactly("null", "null");
        assertThat(fixture.fetchRows("select batch_id, line from etl.open_error"))
                .containsExactly("2 | 4");
        assertThat(runOnWarehouse("required_values").failedRowCount()).isEqualTo(1);

        fixture.load(CORRECTED);

        assertThat(fetchClosingBatches()).containsExactly("4", "4");
    }

    @Test
    void conflictStaysOpenUntilItsKeyArrivesOnce() {
        SourceRowBuilder superseded = payment(2, "2024-01-15", "7.00");
        fixture.load(VALID, superseded, CORRECTED);
        loadSources();
        assertThat(fetchOpenKeys()).containsExactly("2");
        fixture.load(VALID, superseded, CORRECTED, NEXT_DAY);
        fixture.load(payment(4, "2024-01-17", "1.99"));
        assertThat(fetchOpenKeys()).containsExactly("2");
        assertThat(fetchClosingBatches()).containsOnly("null");

        fixture.load(VALID, superseded.with("payment_id", 5), CORRECTED);

        assertThat(fetchClosingBatches()).containsOnly("5");
    }

    @Test
    void earlierFileDoesNotCorrectALaterOne() {
        fixture.writeCsv("payment_2024-01-15.csv", PAYMENT, List.of(VALID, CORRECTED));
        fixture.writeCsv("payment_2024-01-16.csv", PAYMENT, List.of(MISTYPED, NEXT_DAY));
        loadSources();
        loadSources();
        assertThat(fetchOpenKeys()).containsExactly("2");

        fixture.writeExport(List.of());
        fixture.writeCsv("payment_2024-01-15.csv", PAYMENT, List.of(VALID, CORRECTED));
        loadSources();

        assertThat(fetchOpenKeys()).containsExactly("2");
    }

    @Test
    void keylessEntryStaysOpenAfterTheNextDaysFileAtTheSamePath() {
        fixture.load(VALID, KEYLESS);

        fixture.load(NEXT_DAY, payment(4, "2024-01-16", "4.00"));
        fixture.load(VALID, payment(5, "2024-01-15", "4.50"));
        assertThat(fetchOpenKeys()).containsExactly("null");

        fixture.load(NEXT_DAY, VALID, CORRECTED);
        assertThat(fetchOpenKeys()).isEmpty();
    }

    @Test
    void keylessRowThatARefusedBatchLoggedAgainClosesOnAnotherLine() {
        fixture.load(VALID, KEYLESS);
        List<SourceRowBuilder> rows = createRows(10, 20, id -> payment(id, "2024-01-16", "four"));
        rows.add(KEYLESS);
        catchRefusal(() -> fixture.load(rows));

        fixture.load(NEXT_DAY, VALID, CORRECTED);

        assertThat(fixture.fetchRows("select closed_batch_id from etl.error_log where row_key is null"))
                .containsExactly("3", "3");
    }

    @Test
    void keylessRowWithoutAnAnchorIsMatchedByItsValues() {
        fixture.load(VALID);
        fixture.load(KEYLESS);

        fixture.load(payment(3, "2024-01-16", "4.00"));
        assertThat(fetchOpenKeys()).containsExactly("null");

        fixture.load(CORRECTED);
        assertThat(fetchOpenKeys()).isEmpty();
    }

    @Test
    void identicalKeylessRowsOfOneFileAreListedSeparately() {
        fixture.load(VALID, KEYLESS, KEYLESS);
        fixture.load(VALID, KEYLESS, KEYLESS, NEXT_DAY);

        assertThat(fixture.fetchRows("select batch_id, line from etl.open_error order by line"))
                .containsExactly("2 | 3", "2 | 4");
    }

    @Test
    void malformedLineIsIdentifiedByTheRowBeforeIt() throws IOException {
        loadPaymentLines("1,1,1,,2024-01-15,2.99", "2,1,1,,2024-01-15,4,00");
        loadPaymentLines("3,1,1,,2024-01-16,1.99", "1,1,1,,2024-01-15,2.99", "2,1,1,,2024-01-15,4,00");
        assertThat(fixture.fetchRows("select line, raw_text from etl.open_error"))
                .containsExactly("4 | ");

        loadPaymentLines("4,1,1,,2024-01-17,1.99", "5,1,1,,2024-01-17,5,00");
        loadPaymentLines("4,1,1,,2024-01-17,2.49", "6,1,1,,2024-01-18,1.99");
        assertThat(fetchClosingBatches()).containsExactly("null", "null", "null");
        assertThat(fetchOpenKeys()).hasSize(2);

        loadPaymentLines("1,1,1,,2024-01-15,2.99", "2,1,1,,2024-01-15,4.00");
        assertThat(fetchClosingBatches()).containsExactly("5", "5", "null");
    }

    @Test
    void droppedValueClosesThoughTheCorrectedRowIsUnchanged() throws IOException {
        SourceRowBuilder film = SourceRowBuilder.film(1, "Alien");
        fixture.load(film.with("length", "long"));
        fixture.load(film.with("length", "long").with("rating", "R"));
        Files.writeString(fixture.getExportDirectory().resolve("film.csv"), "film_id,title,rating\n1,Alien,R\n");
        fixture.loadSources(request -> request.accepting("column_drift"));
        assertThat(fixture.fetchRows("select kind, column_name from etl.open_error"))
                .containsExactly("value_dropped | length");

        LoadResult result = fixture.load(film.with("rating", "R"));

        assertThat(result.tables().getFirst().unchanged()).isEqualTo(1);
        assertThat(fetchClosingBatches()).containsExactly("4", "4");
    }

    @Test
    void linkIsNotCorrectedByAnotherLinkOfItsFilm() {
        SourceRowBuilder invalid = filmActor(1, 0).with("actor_id", "two");
        fixture.load(filmActor(1, 1), invalid, filmActor(1, 0).with("actor_id", "three"));
        fixture.load(filmActor(2, 1), filmActor(1, 4));
        assertThat(fetchOpenKeys()).containsExactly("1", "1");

        fixture.load(filmActor(1, 1), invalid, filmActor(1, 3));

        assertThat(fixture.fetchRows("select raw_text from etl.open_error"))
                .singleElement()
                .asString()
                .contains("actor_id=two");
    }

    @Test
    void databaseRowStaysOpenUntilItIsCorrectedOrDeleted() {
        try (var database = new SourceDatabaseFixture(fixture)) {
            loadSources();
            database.sql.execute("update payment set amount = null where payment_id in (2998, 2999)");
            loadSources();
            database.sql.execute("insert into payment values (3001, 1, 1, null, 9, '2024-05-05 01:00')");
            loadSources();
            assertThat(fetchOpenKeys()).containsExactlyInAnyOrder("2998", "2999");

            database.sql.execute("update payment set amount = 1 where payment_id = 2998");
            loadSources();
            assertThat(fetchOpenKeys()).containsExactly("2999");

            database.sql.execute("delete from payment where payment_id = 2999");
            loadSources();
            assertThat(fetchOpenKeys()).isEmpty();
        }
    }

    @Test
    void neverStagedRowClosesWhenItIsMissingFromASnapshot() {
        fixture.writeSettings("sources: {shop: {location: export, snapshot: true}}");
        fixture.load(VALID, MISTYPED);
        fixture.load(VALID, MISTYPED, NEXT_DAY);
        assertThat(fetchOpenKeys()).containsExactly("2");

        fixture.load(VALID, NEXT_DAY);

        assertThat(fetchClosingBatches()).containsExactly("3", "3");
    }

    @Test
    void neverStagedDatabaseRowClosesOnlyWhenItsKeyRangeIsReadWithoutIt() {
        try (var database = new SourceDatabaseFixture(fixture)) {
            database.sql.execute("""
                    alter table payment drop constraint payment_pkey, alter payment_id drop not null;
                    update payment set amount = null where payment_id = 7;
                    update payment set payment_id = null where payment_id = 8""");
            loadSources();
            database.sql.execute("delete from payment where payment_id = 2999");
            loadSources();
            assertThat(fetchOpenKeys()).containsExactlyInAnyOrder("7", "null");

            database.sql.execute("delete from payment where payment_id = 7");
            loadSources();
            assertThat(fetchOpenKeys()).containsExactly("null");

            database.sql.execute("update payment set payment_id = 8 where payment_id is null");
            loadSources();
            assertThat(fetchOpenKeys()).isEmpty();
        }
    }

    @Test
    void dismissalAppliesToTheSameFaultInLaterLoadsButNotToANewOne() {
        fixture.load(VALID, MISTYPED, KEYLESS.with("amount", "5.00"));
        fixture.load(VALID, MISTYPED, KEYLESS.with("amount", "5.00"), NEXT_DAY);
        var dismissals = new ErrorDismissals(fixture.warehouse(), WarehouseFixture.CLOCK, "ada");
        long listedId = Long.parseLong(fixture.fetchRows("select error_id from etl.open_error where row_key = 2")
                .getFirst());

        assertThat(dismissals.dismissEntries(List.of(listedId))).isEqualTo(1);
        assertThat(fetchOpenKeys()).containsExactly("null");
        assertThat(dismissals.dismissTable("payment")).isEqualTo(1);

        fixture.load(NEXT_DAY, VALID, MISTYPED, KEYLESS.with("amount", "5.00"));
        assertCheckPassed("required_values");
        assertThat(fixture.fetchRows("select dismissed_by, dismissed_at = '2025-06-01 02:00Z' from etl.error_entry"))
                .hasSize(6)
                .containsOnly("ada | true");

        fixture.load(VALID, CORRECTED.with("payment_date", "never"));
        assertThat(fetchOpenKeys()).containsExactly("2");
    }

    private void loadSources() {
        fixture.loadSources(request -> request);
    }

    private void loadPaymentLines(String... lines) throws IOException {
        Files.writeString(
                Files.createDirectories(fixture.getExportDirectory()).resolve("payment.csv"),
                "payment_id,customer_id,staff_id,rental_id,payment_date,amount\n" + String.join("\n", lines) + "\n");
        loadSources();
    }

    private List<String> fetchClosingBatches() {
        return fixture.fetchRows("select closed_batch_id from etl.error_log order by error_id");
    }

    private List<String> fetchOpenKeys() {
        return fixture.fetchRows("select row_key from etl.open_error");
    }
}
