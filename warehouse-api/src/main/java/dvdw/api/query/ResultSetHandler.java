package dvdw.api.query;

import java.sql.ResultSet;
import java.sql.SQLException;

/** Consumes a result set while its transaction is open. */
@FunctionalInterface
public interface ResultSetHandler {
    void handle(ResultSet rows) throws SQLException;
}
