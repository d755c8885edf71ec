package dvdw.metadata;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Locks;
import dvdw.warehouse.Migrations;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;
import org.jooq.DSLContext;

/** An advisory lock that admits one writer at a time. The server releases it when its session ends. */
public final class LoadLock {
    private LoadLock() {}

    /** Runs the work under the lock, first calling {@code onWait} if another writer holds it. */
    public static <T> T runWithLock(Warehouse warehouse, Runnable onWait, Supplier<T> work) {
        try (Connection connection = warehouse.getConnection()) {
            acquireLock(warehouse, connection, onWait);
            try {
                // A newer release may have upgraded the warehouse since this process opened it.
                var migrations = new Migrations(connection);
                migrations.requireAvailable(migrations.fetchAppliedVersions(), "The warehouse");
                return work.get();
            } finally {
                if (connection.isValid(0)) {
                    Warehouse.dslContext(connection).fetch("select pg_advisory_unlock(" + Locks.LOAD_LOCK_KEY + ")");
                }
            }
        } catch (SQLException e) {
            throw Failure.failed("The warehouse could not be locked: " + Failure.describe(e), e);
        }
    }

    private static void acquireLock(Warehouse warehouse, Connection connection, Runnable onWait) throws SQLException {
        DSLContext session = Warehouse.dslContext(connection);
        if (session.fetchSingle("select pg_try_advisory_lock(" + Locks.LOAD_LOCK_KEY + ")")
                .get(0, boolean.class)) {
            return;
        }
        onWait.run();
        // The lock belongs to the session, and outlives the transaction that sets the timeout.
        connection.setAutoCommit(false);
        warehouse
                .createLocks(connection)
                .waitForWriter(
                        "select pg_advisory_lock(" + Locks.LOAD_LOCK_KEY + ")",
                        "another load, backup, restore or upgrade");
        connection.setAutoCommit(true);
    }
}
