package dvdw.api.query;

import dvdw.warehouse.Failure;
import java.sql.SQLException;
import java.util.regex.Pattern;

/** Classifies the error of a user's statement as transient, and so worth a retry, or as permanent. */
public final class SqlErrorClassifier {
    /** Connection error, deadlock or serialisation failure, insufficient resources, lock timeout, shutdown, I/O error. */
    private static final Pattern TRANSIENT_SQL_STATES = Pattern.compile("(08|40|53|55P03|57|58).*");

    private SqlErrorClassifier() {}

    /** An error without an SQLSTATE counts as transient. */
    public static Failure classify(SQLException error) {
        String message = "The statement failed: " + Failure.describe(error);
        String sqlState = error.getSQLState();
        return sqlState == null || TRANSIENT_SQL_STATES.matcher(sqlState).matches()
                ? Failure.failed(message)
                : Failure.usage(message);
    }
}
