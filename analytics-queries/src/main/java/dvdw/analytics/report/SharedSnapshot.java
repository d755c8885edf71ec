package dvdw.analytics.report;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Shares a read transaction's snapshot with a second connection, so that both see the same published batch. */
final class SharedSnapshot {
    private SharedSnapshot() {}

    /** Runs {@code task} on both connections in parallel, and returns when both have finished. */
    static void runInParallel(Warehouse warehouse, DSLContext transaction, Consumer<DSLContext> task) {
        var importSnapshot = DSL.sql(
                "set transaction isolation level repeatable read, read only; set transaction snapshot {0}; set local work_mem = {1}",
                DSL.inline(transaction.fetchValue("select pg_export_snapshot()")),
                DSL.inline(transaction.fetchValue("show work_mem")));
        var secondTask = CompletableFuture.runAsync(() -> {
            try (Connection connection = warehouse.getConnection()) {
                connection.setAutoCommit(false);
                DSLContext sql = Warehouse.dslContext(connection);
                sql.execute(importSnapshot);
                task.accept(sql);
            } catch (SQLException cause) {
                throw Failure.failed("The warehouse could not be used: " + Failure.describe(cause), cause);
            }
        });
        task.accept(transaction);
        try {
            secondTask.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
