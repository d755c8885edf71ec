package dvdw.api.query;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import org.postgresql.core.Parser;

/**
 * SQL with a value for each {@code ?} placeholder. The values are sent without a type, so the server infers a date, a
 * number or text as it does for a quoted literal.
 */
public record BoundSql(String sql, List<String> arguments) {
    private static final int FETCH_SIZE = 5_000;

    /** Computes a value from a result set while its transaction is open. */
    @FunctionalInterface
    public interface ResultExtractor<T> {
        T extract(ResultSet rows) throws SQLException;
    }

    public BoundSql {
        arguments = List.copyOf(arguments);
    }

    public PreparedStatement prepare(Connection connection) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int index = 0; index < arguments.size(); index++) {
            statement.setObject(index + 1, arguments.get(index), Types.OTHER);
        }
        return statement;
    }

    /** Streams the rows of a single query in a read-only transaction. */
    public <T> T executeQuery(Warehouse warehouse, ResultExtractor<T> extractor) {
        return warehouse.inReadTransaction(snapshot -> snapshot.connectionResult(connection -> {
            try (PreparedStatement statement = prepare(connection)) {
                requireSingleStatement(sql);
                statement.setFetchSize(FETCH_SIZE);
                return extractor.extract(statement.executeQuery());
            } catch (SQLException e) {
                throw SqlErrorClassifier.classify(e);
            }
        }));
    }

    /** A second statement could end the read-only transaction, and a third then write. */
    static void requireSingleStatement(String sql) throws SQLException {
        if (Parser.parseJdbcSql(sql, true, false, true, false, false).size() != 1) {
            throw Failure.usage("Give exactly one statement.");
        }
    }

    /** Omits the arguments, which may contain secrets. */
    @Override
    public String toString() {
        return sql;
    }
}
