package dvdw.source.jdbc;

import static java.util.stream.Collectors.joining;

import dvdw.source.config.SourceSettings;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.RangeChecksum;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import dvdw.warehouse.UrlRedactor;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** PostgreSQL 14 and newer. */
final class PostgresDialect implements Dialect {
    private static final int MIN_VERSION = 14;
    private static final String LOCK_NOT_AVAILABLE = "55P03";
    private static final String REWRITTEN_TABLES_QUERY =
            ClasspathResources.readText(PostgresDialect.class, "rewritten_tables.sql");

    @Override
    public Snapshot open(SourceSettings settings, Duration lockTimeout) throws SQLException {
        if (!UrlRedactor.isPostgres(settings.location())) {
            throw Failure.usage(settings.redactedLocation() + " is not a PostgreSQL JDBC URL. Write it as"
                    + " jdbc:postgresql://localhost:5432/shop and add user and password as parameters.");
        }
        var snapshot = new PostgresSnapshot(settings, lockTimeout);
        int version = snapshot.read(connection -> connection.getMetaData().getDatabaseMajorVersion());
        if (version < MIN_VERSION) {
            snapshot.close();
            throw Failure.usage(settings.redactedLocation() + " is PostgreSQL " + version + ", and a source needs "
                    + MIN_VERSION + " or newer. Export its tables as CSV and load that directory.");
        }
        return snapshot;
    }

    @Override
    public Connection connect(SourceSettings settings, Duration lockTimeout) throws SQLException {
        return PostgresSnapshot.connect(settings, lockTimeout);
    }

    /** A backend that is not sending rows does not notice a closed socket, so its statement is cancelled too. */
    @Override
    public void abort(Connection connection) throws SQLException {
        connection.unwrap(PGConnection.class).cancelQuery();
        Dialect.super.abort(connection);
    }

    @Override
    public boolean isLockTimeout(SQLException error) {
        return LOCK_NOT_AVAILABLE.equals(error.getSQLState());
    }

    @Override
    public void requireSnapshotValid(Connection connection, String extractName) throws SQLException {
        try (var statement = connection.prepareStatement(REWRITTEN_TABLES_QUERY);
                var rows = statement.executeQuery()) {
            if (rows.next()) {
                throw Failure.failed(
                        "Could not read " + extractName + ": " + rows.getString(1) + " was truncated, rewritten"
                                + " or replaced during the load. Nothing was loaded. Load again.");
            }
        }
    }

    /** The routine identifies the error in any language. Its SQLSTATE is that of every missing privilege. */
    @Override
    public Failure translateReadError(String extractName, SQLException error) {
        ServerErrorMessage message = error instanceof PSQLException e ? e.getServerErrorMessage() : null;
        if (message != null && "check_enable_rls".equals(message.getRoutine())) {
            return Failure.usage("Row-level security may hide rows of " + extractName
                    + " from this user, and they would"
                    + " be recorded as deleted: " + message.getMessage() + "\nNothing was loaded. Connect as a role"
                    + " with BYPASSRLS, or read a view that is owned by a role to which no policy applies.");
        }
        return Dialect.super.translateReadError(extractName, error);
    }

    @Override
    public Optional<String> findTable(Connection connection, String name) throws SQLException {
        try (var statement = connection.prepareStatement("""
                select format('%s.%I', relnamespace::regnamespace, relname)
                from pg_class, (select ?::text as name) as requested
                where relkind in ('r', 'p', 'v', 'm', 'f')
                    and (lower(relname) = lower(name) and pg_table_is_visible(oid)
                        or lower(relnamespace::regnamespace || '.' || relname) = lower(name))
                order by relname = name desc, relname
                """)) {
            statement.setString(1, name);
            try (var rows = statement.executeQuery()) {
                return rows.next() ? Optional.of(rows.getString(1)) : Optional.empty();
            }
        }
    }

    @Override
    public String quoteIdentifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    @Override
    public List<CatalogColumn> listColumns(Connection connection, String table) throws SQLException {
        List<CatalogColumn> columns = new ArrayList<>();
        try (var statement = connection.prepareStatement("""
                select attname, format_type(atttypid, null), has_column_privilege(attrelid, attnum, 'select')
                from pg_attribute
                where attrelid = ?::regclass and attnum > 0 and not attisdropped
                order by attnum
                """)) {
            statement.setString(1, table);
            try (var rows = statement.executeQuery()) {
                while (rows.next()) {
                    columns.add(new CatalogColumn(rows.getString(1), rows.getString(2), rows.getBoolean(3)));
                }
            }
        }
        return columns;
    }

    @Override
    public List<SourceColumn> describeColumns(ResultSetMetaData metadata) throws SQLException {
        List<SourceColumn> columns = new ArrayList<>();
        for (int index = 1; index <= metadata.getColumnCount(); index++) {
            columns.add(SourceColumn.of(metadata, index, this));
        }
        List<SourceColumn> adapted = new ArrayList<>();
        boolean hasDates = columns.stream().anyMatch(column -> column.name().equals("rental_date"));
        for (SourceColumn column : columns) {
            String type = column.typeName();
            if (column.name().equals("rental_period") && type.endsWith("range") && !hasDates) {
                // Some editions of Pagila keep both dates in one range.
                adapted.add(
                        new SourceColumn("rental_date", type, Kind.TIMESTAMP, "lower(" + column.expression() + ")"));
                adapted.add(new SourceColumn(
                        "return_date", type, Kind.TIMESTAMP, "nullif(upper(" + column.expression() + "), 'infinity')"));
            } else if (type.equals("money")) {
                adapted.add(new SourceColumn(column.name(), type, Kind.DECIMAL, column.expression() + "::numeric"));
            } else {
                adapted.add(column);
            }
        }
        return adapted;
    }

    @Override
    public void streamRows(
            Connection connection,
            List<ColumnBinding> bindings,
            String fromWhere,
            Consumer<@Nullable Object[]> rowConsumer)
            throws SQLException {
        new PostgresCopyReader(bindings).streamRows(connection, fromWhere, rowConsumer);
    }

    /** The planner estimates one group per key, so it would sort the table and not choose a parallel plan. */
    @Override
    public <T> T runChecksumQuery(Connection connection, Snapshot.Work<T> query) throws SQLException {
        try (var settings = connection.createStatement()) {
            settings.execute("set local enable_sort = off; set local cpu_operator_cost = 0.1");
            return query.run(connection);
        }
    }

    /**
     * Each column has its own seed, so that swapping two columns' values changes the hash. The result is hashed again,
     * or two rows that swap a value could keep their sum. Hashing the row as a record would take 50% longer.
     */
    @Override
    public String buildRowHash(List<SourceColumn> columns, int salt) {
        return IntStream.range(0, columns.size())
                .mapToObj(index -> "coalesce(" + buildColumnHash(columns.get(index), index + 1) + ", 0)")
                .collect(joining(" # ", "hashint8extended(" + salt + ", ", ")"));
    }

    /**
     * The server's hashes of a bigint and of a timestamp first fold it to 32 bits. So a bigint is passed as the seed,
     * which is not folded, and a timestamp as bytes. Other types are hashed as text, because the hash of a numeric
     * ignores its sign, and that of a string can ignore its case.
     */
    private static String buildColumnHash(SourceColumn column, int seed) {
        String call = switch (column.typeName()) {
            case "int2", "int4", "smallserial", "serial" -> "hashint4extended(%s, %s)";
            case "int8", "bigserial" -> "hashint4extended(%2$s, %1$s)";
            case "timestamp" -> "hash_array_extended(array[timestamp_send(%s)], %s)";
            case "timestamptz" -> "hash_array_extended(array[timestamptz_send(%s)], %s)";
            case "date" -> "hash_array_extended(array[%s], %s)";
            default -> "hashtextextended(%s::text collate \"C\", %s)";
        };
        return call.formatted(column.expression(), seed);
    }

    @Override
    public String buildKeyRange(SourceColumn key) {
        return "(coalesce(" + key.expression() + ", -1)::bigint >> " + RangeChecksum.RANGE_BITS + ")";
    }

    @Override
    public String buildKeyHash(List<SourceColumn> parts) {
        return parts.stream()
                .map(part -> ", lower(btrim(" + part.expression() + "::text collate \"C\"))")
                .collect(joining("", "hashtextextended(concat_ws('/', ''", "), 0)"));
    }

    /** Untyped, so that a column without a zone takes the local part, and one with a zone the instant. */
    @Override
    public String formatLiteral(SourceColumn column, ZonedDateTime time) {
        return "'" + time.toOffsetDateTime() + "'";
    }
}
