package dvdw.job;

import dvdw.api.query.SqlErrorClassifier;
import dvdw.warehouse.Failure;
import java.sql.SQLException;

/** Converts any exception to a {@link Failure}, whose kind determines whether the step is retried. */
final class ErrorClassifier {
    private ErrorClassifier() {}

    static Failure classify(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof Failure failure) {
                return failure;
            }
            if (cause instanceof SQLException sqlError && sqlError.getSQLState() != null) {
                return SqlErrorClassifier.classify(sqlError);
            }
        }
        return Failure.failed(error.toString(), error);
    }

    /** A failure of the same kind with another message. It has no cause, because a cause's message may contain a secret. */
    static Failure replaceMessage(Failure failure, String message) {
        return Failure.of(failure.kind(), message);
    }
}
