package dvdw.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dvdw.server.TestPostgres;
import dvdw.warehouse.Failure;
import dvdw.warehouse.TestWarehouses;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jooq.DSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Gives a test class one empty warehouse, and runs each test in a writable transaction that is rolled back. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class CheckTestBase {
    static final Instant NOW = Instant.parse("2025-06-01T02:00:00Z");

    private Warehouse warehouse;
    private Connection connection;
    DSLContext transaction;

    @BeforeAll
    void openWarehouse() {
        warehouse = TestWarehouses.open();
    }

    @BeforeEach
    void beginTransaction() throws SQLException {
        connection = warehouse.getConnection();
        connection.setAutoCommit(false);
        transaction = Warehouse.dslContext(connection);
    }

    @AfterEach
    void rollBackTransaction() throws SQLException {
        connection.rollback();
        connection.close();
    }

    @AfterAll
    void dropWarehouse() {
        warehouse.close();
        TestPostgres.dropDatabase(warehouse.url());
    }

    /** A check named {@code custom}, as a user would write it. */
    static Check parseCheck(String severity, int threshold, String query) {
        return CheckFile.parse("custom.sql", "custom.sql", """
                -- Custom rows.
                -- dimension: accuracy
                -- severity: %s
                -- threshold: %s
                -- advice: Call the manager.
                %s""".formatted(severity, threshold, query));
    }

    static CheckRegistry createRegistry(Check... checks) {
        return new CheckRegistry(List.of(checks), CheckRegistry.Deadline.DEFAULT);
    }

    static Failure catchUsageError(Runnable action) {
        Failure failure = catchThrowableOfType(Failure.class, action::run);
        assertThat(failure).isNotNull();
        assertThat(failure.kind()).as(failure.getMessage()).isEqualTo(Failure.Kind.USAGE);
        return failure;
    }

    CheckRunner createRunner(CheckScope scope, Check... checks) {
        return new CheckRunner(transaction, createRegistry(checks), scope, NOW, Map.of());
    }

    CheckResult runOnWarehouse(Check check) {
        return createRunner(CheckScope.ofWarehouse(), check)
                .runChecks(Set.of())
                .results()
                .getFirst();
    }

    void insertBatch(int batchId, String status) {
        transaction.execute(
                "insert into etl.batch (batch_id, kind, status, started_at) values (?, 'load', ?::etl.batch_status, now())",
                batchId,
                status);
    }

    /** Payments of 2.99 on 2024-01-15 that reference only unknown members. */
    void insertPayments(int batchId, int firstId, int lastId) {
        transaction.execute("""
                insert into dw.fact_payment (payment_id, etl_batch_id, paid_at, amount, revenue, payment_method,
                    payment_type, customer_key, staff_key, store_key, film_key, payment_date_key)
                select id, ?, '2024-01-15', 2.99, 2.99, 'cash', 'rent', 0, 0, 0, 0, 0
                from generate_series(?, ?) as id""", batchId, firstId, lastId);
    }

    /** Appends payments like those of {@link #insertPayments} to the change log. */
    void stagePayments(int batchId, int firstId, int lastId) {
        transaction.execute("""
                insert into staging.payment (payment_id, etl_batch_id, customer_id, staff_id, payment_date, amount,
                    etl_changed_at, etl_load_time, etl_line, etl_extract_id, etl_source_system)
                select id, ?, 1, 1, '2024-01-15', 2.99, '2024-01-15', now(), id + 1, 1, 'shop'
                from generate_series(?, ?) as id""", batchId, firstId, lastId);
    }

    /** The statistics of a batch that read and loaded {@code rowCount} payments of 2.99. */
    void insertPaymentLoad(int batchId, int rowCount) {
        transaction.execute("""
                insert into etl.table_load (batch_id, table_name, rows_read, rows_loaded, amount_read, amount_unchanged,
                    rows_unchanged, rows_rejected, rows_deleted, rows_retained)
                values (?, 'payment', ?, ?, ? * 2.99, 0, 0, 0, 0, 0)""", batchId, rowCount, rowCount, rowCount);
    }

    /** The first column of a query's rows. */
    List<String> fetchValues(String query) {
        return transaction.fetch(query).getValues(0, String.class);
    }
}
