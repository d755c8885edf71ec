package dvdw.warehouse;

import static dvdw.warehouse.JdbcQueries.execute;
import static dvdw.warehouse.JdbcQueries.queryScalar;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * Acquires locks in a transaction. If one is not free, {@code onWait} gets a message that says what is awaited, and the
 * wait has a timeout: the session's {@code lock_timeout} if it has one, or else a default.
 */
public record Locks(Connection transaction, Consumer<String> onWait) {
    /** The key of the advisory lock that a load, a backup, a restore or an upgrade holds. */
    public static final String LOAD_LOCK_KEY = "hashtext('dvdw load')";

    private static final String SILENT_TIMEOUT = "200ms";
    private static final String WRITER_TIMEOUT = "2h";
    // Short, because new readers queue behind a waiting exclusive lock.
    private static final String READER_TIMEOUT = "1min";
    private static final String LOCK_NOT_AVAILABLE = "55P03";

    /** Runs a statement that blocks while another dvdw command, described by {@code holder}, writes. */
    public void waitForWriter(String statement, String holder) throws SQLException {
        if (!tryLock(statement, SILENT_TIMEOUT)) {
            waitForLock(statement, WRITER_TIMEOUT, holder + " to finish");
        }
    }

    /** Locks the warehouse's tables exclusively, until the transaction ends. */
    public void lockAllTables() throws SQLException {
        String tables = queryScalar(transaction, ClasspathResources.readText(Locks.class, "lockable_tables.sql"));
        String statement = "lock table " + tables + " in access exclusive mode";
        if (tables != null && !tryLock(statement, SILENT_TIMEOUT)) {
            String sessions = queryScalar(transaction, ClasspathResources.readText(Locks.class, "lock_holders.sql"));
            waitForLock(statement, READER_TIMEOUT, "other sessions to end their transactions" + sessions);
        }
    }

    private void waitForLock(String statement, String defaultTimeout, String awaited) throws SQLException {
        String configured = queryScalar(transaction, "show lock_timeout");
        String timeout = configured == null || configured.equals("0") ? defaultTimeout : configured;
        onWait.accept("Waiting up to " + timeout + " for " + awaited + ".");
        if (!tryLock(statement, timeout)) {
            throw Failure.failed("Timed out after " + timeout + " waiting for " + awaited
                    + ". Nothing was changed. Run the command again when that has happened.");
        }
    }

    private boolean tryLock(String statement, String timeout) throws SQLException {
        try {
            execute(
                    transaction,
                    "savepoint before_lock; set local lock_timeout = '" + timeout + "'; " + statement
                            + "; set local lock_timeout to default; release before_lock");
            return true;
        } catch (SQLException e) {
            if (!LOCK_NOT_AVAILABLE.equals(e.getSQLState())) {
                throw e;
            }
            execute(transaction, "rollback to before_lock; release before_lock");
            return false;
        }
    }
}
