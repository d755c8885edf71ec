package dvdw.source.jdbc;

import dvdw.source.config.SourceSettings;
import dvdw.warehouse.Failure;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The operations that differ between database systems. */
interface Dialect {
    Snapshot open(SourceSettings settings, Duration lockTimeout) throws SQLException;

    /** A connection in a read-only transaction, on which the server's statement and idle timeouts are disabled. */
    Connection connect(SourceSettings settings, Duration lockTimeout) throws SQLException;

    /** Ends the connection's statement and session from another thread, which releases its locks. */
    default void abort(Connection connection) throws SQLException {
        connection.abort(Runnable::run);
    }

    boolean isLockTimeout(SQLException error);

    /** Throws if DDL has invalidated the snapshot of a table that was just read, where the server itself does not. */
    default void requireSnapshotValid(Connection connection, String extractName) throws SQLException {}

    default Failure translateReadError(String extractName, SQLException error) {
        return Failure.failed(
                "Could not read " + extractName + ": " + Failure.describe(error)
                        + "\nNothing was loaded. Load again once the source can be read.",
                error);
    }

    /** The quoted, qualified name of the table or view {@code name}, matched case-insensitively. */
    Optional<String> findTable(Connection connection, String name) throws SQLException;

    /** The expression that selects the column of this name. */
    String quoteIdentifier(String name);

    /** The columns that {@code select *} expands to, for a table that {@link #findTable} returned. */
    List<CatalogColumn> listColumns(Connection connection, String table) throws SQLException;

    /** The columns of a result. A dialect may cast some, or derive others from them. */
    List<SourceColumn> describeColumns(ResultSetMetaData metadata) throws SQLException;

    /** Streams the bound columns of each row to {@code rowConsumer}. The array is reused for the next row. */
    void streamRows(
            Connection connection,
            List<ColumnBinding> bindings,
            String fromWhere,
            Consumer<@Nullable Object[]> rowConsumer)
            throws SQLException;

    /** Runs a query that computes a table's range checksums. Settings that it changes last until the read ends. */
    default <T> T runChecksumQuery(Connection connection, Snapshot.Work<T> query) throws SQLException {
        return query.run(connection);
    }

    /** An expression for a 64-bit hash of {@code columns} and {@code salt}. */
    String buildRowHash(List<SourceColumn> columns, int salt);

    /** An expression for the key's range, as {@link dvdw.source.spi.RangeChecksum#RANGE_BITS} defines it. */
    String buildKeyRange(SourceColumn key);

    /**
     * An expression for a non-null integer hash of the text of a key's {@code parts}. It ignores case and padding, as a
     * collation may, so that the rows of one key stay together.
     */
    String buildKeyHash(List<SourceColumn> parts);

    /** Whether every value of the integer column {@code key} in {@code from} fits a signed 64-bit integer. */
    default boolean fitsBigint(Connection connection, SourceColumn key, String from) throws SQLException {
        return true;
    }

    /** A literal to compare with a timestamp column. {@code time} is in the source's zone. */
    String formatLiteral(SourceColumn column, ZonedDateTime time);
}
