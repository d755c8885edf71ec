package dvdw.source.jdbc;

import dvdw.source.config.SourceSettings;
import dvdw.source.profile.RawTable;
import dvdw.source.profile.TableProfile;
import dvdw.warehouse.Failure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Lists the tables of a database's current schema, for profiling. */
public final class RawDatabaseTables {
    private static final int FETCH_SIZE = 1_000;
    private static final String[] TABLE_TYPES = {"TABLE", "PARTITIONED TABLE"};
    private static final Set<Integer> BINARY_TYPES =
            Set.of(Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB);

    private RawDatabaseTables() {}

    /** A table that the user may not read is skipped with a warning. */
    public static void visitTables(SourceSettings settings, Consumer<RawTable> visitor, Consumer<String> warnings) {
        Dialect dialect = Dialects.of(settings);
        try (Connection connection = dialect.connect(settings, LockGuard.Timeouts.DEFAULTS.acquisition())) {
            for (String name : listTableNames(connection)) {
                visitor.accept(new RawTable(name, rowVisitor -> {
                    try {
                        scanRows(connection, dialect.quoteIdentifier(name), rowVisitor);
                    } catch (SQLException e) {
                        warnings.accept("The table " + name + " could not be read: " + Failure.describe(e));
                    }
                }));
                // Releases the table's lock, and ends a transaction that failed.
                connection.rollback();
            }
        } catch (SQLException e) {
            throw DatabaseSource.createConnectionError(settings, e);
        }
    }

    private static List<String> listTableNames(Connection connection) throws SQLException {
        List<String> names = new ArrayList<>();
        try (ResultSet tables =
                connection.getMetaData().getTables(connection.getCatalog(), connection.getSchema(), "%", TABLE_TYPES)) {
            while (tables.next()) {
                names.add(tables.getString("TABLE_NAME"));
            }
        }
        return names;
    }

    private static void scanRows(Connection connection, String table, Predicate<Map<String, @Nullable String>> visitor)
            throws SQLException {
        try (var statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_SIZE);
            try (ResultSet rows =
                    statement.executeQuery("select * from " + table + " limit " + TableProfile.MAX_ROWS)) {
                var metadata = rows.getMetaData();
                boolean shouldContinue = true;
                while (shouldContinue && rows.next()) {
                    Map<String, @Nullable String> row = new LinkedHashMap<>();
                    for (int index = 1; index <= metadata.getColumnCount(); index++) {
                        if (!BINARY_TYPES.contains(metadata.getColumnType(index))) {
                            row.put(metadata.getColumnLabel(index), rows.getString(index));
                        }
                    }
                    shouldContinue = visitor.test(row);
                }
            }
        }
    }
}
