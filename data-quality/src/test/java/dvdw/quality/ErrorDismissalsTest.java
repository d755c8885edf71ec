package dvdw.quality;

import static dvdw.quality.CheckTestBase.NOW;
import static dvdw.quality.CheckTestBase.catchUsageError;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import dvdw.warehouse.TestWarehouses;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ErrorDismissalsTest {
    private static final String REASON = "amount is invalid";

    private final Warehouse warehouse = TestWarehouses.open();
    private final ErrorDismissals dismissals = new ErrorDismissals(warehouse, Clock.fixed(NOW, ZoneOffset.UTC), "ada");

    /** Batches 1 and 2 both rejected payment 7. Batch 2 also rejected payment 8 and film 7. */
    @BeforeEach
    void insertEntries() {
        warehouse.dslContext().execute("""
                insert into etl.batch (batch_id, kind, status, started_at)
                select id, 'load', 'published', now() from generate_series(1, 4) as id""");
        insertReject(1, 1, "payment", 7, REASON);
        insertReject(2, 2, "payment", 7, REASON);
        insertReject(3, 2, "payment", 8, REASON);
        insertReject(4, 2, "film", 7, REASON);
    }

    @AfterEach
    void dropWarehouse() {
        warehouse.close();
        TestPostgres.dropDatabase(warehouse.url());
    }

    @Test
    void dismissalCoversAllEntriesOfTheFaultButNotANewReason() {
        assertThat(dismissals.dismissEntries(List.of(2L))).isEqualTo(1);
        assertThat(dismissals.dismissEntries(List.of(2L))).isZero();
        assertThat(fetchIds("etl.error_dismissal where (dismissed_by, dismissed_at) = ('ada', '2025-06-01 02:00Z')"))
                .containsExactly(1L, 2L);

        insertReject(5, 3, "payment", 7, REASON);
        assertThat(fetchIds("etl.open_error")).containsExactly(3L, 4L);

        insertReject(6, 4, "payment", 7, "payment_date is invalid");
        assertThat(fetchIds("etl.open_error")).containsExactly(3L, 4L, 6L);
    }

    @Test
    void dismissTableSkipsOtherTablesAndClosedEntries() {
        warehouse.dslContext().execute("update etl.error_log set closed_batch_id = 3 where error_id = 3");

        assertThat(dismissals.dismissTable("rental")).isZero();
        assertThat(dismissals.dismissTable("payment")).isEqualTo(1);

        assertThat(fetchIds("etl.error_dismissal")).containsExactly(1L, 2L);
        assertThat(fetchIds("etl.open_error")).containsExactly(4L);
    }

    @Test
    void unknownIdDismissesNothing() {
        assertThat(catchUsageError(() -> dismissals.dismissEntries(List.of(2L, 99L))))
                .hasMessageContaining("no entry with id 99");

        assertThat(fetchIds("etl.open_error")).containsExactly(2L, 3L, 4L);
    }

    private void insertReject(long errorId, int batchId, String table, long rowKey, String reason) {
        warehouse.dslContext().execute("""
                insert into etl.error_log (error_id, batch_id, table_name, row_key, reason, kind, place, line, raw_text)
                values (?, ?, ?, ?, ?, 'rejected', 'export.csv', 2, 'raw')""", errorId, batchId, table, rowKey, reason);
    }

    private List<Long> fetchIds(String fromClause) {
        return warehouse
                .dslContext()
                .fetch("select error_id from " + fromClause + " order by error_id")
                .getValues(0, Long.class);
    }
}
