package dvdw.source.jdbc;

import static java.util.stream.Collectors.joining;

import dvdw.source.config.SourceSettings;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.RangeChecksum;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. A {@code timestamp} is an instant, which the session shows in UTC; a {@code datetime} is local. */
final class MySqlDialect implements Dialect {
    private static final int ER_LOCK_WAIT_TIMEOUT = 1205;
    private static final int MAX_DECLARED_SCALE = 30;
    private static final DateTimeFormatter LITERAL_FORMAT =
            DateTimeFormatter.ofPattern("''uuuu-MM-dd HH:mm:ss.SSSSSS''", Locale.ROOT);

    @Override
    public Snapshot open(SourceSettings settings, Duration lockTimeout) throws SQLException {
        return new MySqlSnapshot(connect(settings, lockTimeout));
    }

    @Override
    public Connection connect(SourceSettings settings, Duration lockTimeout) throws SQLException {
        Connection connection = MySqlConnector.connect(settings);
        try (var statement = connection.createStatement()) {
            boolean isMariaDb =
                    connection.getMetaData().getDatabaseProductName().equals("MariaDB");
            statement.execute(
                    isMariaDb
                            ? "set max_statement_time = 0, idle_transaction_timeout = 0,"
                                    + " idle_readonly_transaction_timeout = 0"
                            : "set max_execution_time = 0");
            // The server waits while the load writes, or reads another source. These two cannot be disabled.
            statement.execute("set net_write_timeout = 3600, wait_timeout = 86400");
            // A server default for sql_select_limit would silently truncate every result.
            statement.execute("set sql_select_limit = " + Long.MAX_VALUE);
            statement.execute("set time_zone = '+00:00', lock_wait_timeout = " + lockTimeout.toSeconds());
            statement.execute("set session transaction isolation level repeatable read");
            statement.execute("set session transaction read only");
            statement.execute("start transaction with consistent snapshot");
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        return connection;
    }

    @Override
    public boolean isLockTimeout(SQLException error) {
        return error.getErrorCode() == ER_LOCK_WAIT_TIMEOUT;
    }

    @Override
    public Optional<String> findTable(Connection connection, String name) throws SQLException {
        try (var statement = connection.prepareStatement("""
                select table_schema, table_name
                from information_schema.tables
                where table_schema = coalesce(?, database()) and lower(table_name) = lower(?)
                order by cast(table_name as binary) = ? desc, table_name
                """)) {
            int dotIndex = name.indexOf('.');
            statement.setString(1, dotIndex < 0 ? null : name.substring(0, dotIndex));
            statement.setString(2, name.substring(dotIndex + 1));
            statement.setString(3, name.substring(dotIndex + 1));
            try (var rows = statement.executeQuery()) {
                return rows.next()
                        ? Optional.of(quoteIdentifier(rows.getString(1)) + "." + quoteIdentifier(rows.getString(2)))
                        : Optional.empty();
            }
        }
    }

    @Override
    public String quoteIdentifier(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    /** The server does not list a column on which the user has no privilege at all. */
    @Override
    public List<CatalogColumn> listColumns(Connection connection, String table) throws SQLException {
        List<CatalogColumn> columns = new ArrayList<>();
        try (var statement = connection.createStatement();
                var rows = statement.executeQuery("show full columns from " + table)) {
            while (rows.next()) {
                if (!rows.getString("Extra").contains("INVISIBLE")) {
                    columns.add(new CatalogColumn(
                            rows.getString("Field"),
                            rows.getString("Type"),
                            rows.getString("Privileges").contains("select")));
                }
            }
        }
        return columns;
    }

    @Override
    public List<SourceColumn> describeColumns(ResultSetMetaData metadata) throws SQLException {
        List<SourceColumn> columns = new ArrayList<>();
        for (int index = 1; index <= metadata.getColumnCount(); index++) {
            SourceColumn column = SourceColumn.of(metadata, index, this);
            String type = column.typeName();
            if (type.equals("BIT")) {
                columns.add(new SourceColumn(column.name(), type, Kind.OTHER, "(" + column.expression() + " + 0)"));
            } else if (metadata.getColumnType(index) == Types.REAL && metadata.getScale(index) > MAX_DECLARED_SCALE) {
                // The server prints a FLOAT without a declared scale to six digits, and a DOUBLE in full.
                columns.add(new SourceColumn(
                        column.name(), type, Kind.WIDENED_FLOAT, "(" + column.expression() + " + 0e0)"));
            } else {
                columns.add(column);
            }
        }
        return columns;
    }

    @Override
    public void streamRows(
            Connection connection,
            List<ColumnBinding> bindings,
            String fromWhere,
            Consumer<@Nullable Object[]> rowConsumer)
            throws SQLException {
        MySqlRowReader.streamRows(connection, bindings, fromWhere, rowConsumer);
    }

    /** 60 bits of a SHA-256 digest. Quoting distinguishes null from any text, and binary ignores collations. */
    @Override
    public String buildRowHash(List<SourceColumn> columns, int salt) {
        return columns.stream()
                .map(column -> "quote(cast(" + column.expression() + " as binary))")
                .collect(
                        joining(", ", "cast(conv(left(sha2(concat(" + salt + ", ", "), 256), 15), 16, 10) as signed)"));
    }

    /** A shift would be unsigned. */
    @Override
    public String buildKeyRange(SourceColumn key) {
        int rangeSize = 1 << RangeChecksum.RANGE_BITS;
        String id = key.expression();
        return "(case when %1$s < 0 then (%1$s + 1) div %2$s - 1 when %1$s >= 0 then %1$s div %2$s else -1 end)"
                .formatted(id, rangeSize);
    }

    /** The parts are joined as bytes, because their collations may be incompatible. */
    @Override
    public String buildKeyHash(List<SourceColumn> parts) {
        return parts.stream()
                .map(part -> ", cast(lower(trim(" + part.expression() + ")) as binary)")
                .collect(joining("", "crc32(concat_ws('/', ''", "))"));
    }

    @Override
    public boolean fitsBigint(Connection connection, SourceColumn key, String from) throws SQLException {
        if (!key.typeName().equals("BIGINT UNSIGNED")) {
            return true;
        }
        try (var statement = connection.createStatement();
                var rows = statement.executeQuery(
                        "select 1 from " + from + " where " + key.expression() + " > " + Long.MAX_VALUE + " limit 1")) {
            return !rows.next();
        }
    }

    @Override
    public String formatLiteral(SourceColumn column, ZonedDateTime time) {
        return LITERAL_FORMAT.format(isInstant(column) ? time.withZoneSameInstant(ZoneOffset.UTC) : time);
    }

    static boolean isInstant(SourceColumn column) {
        return column.typeName().equals("TIMESTAMP");
    }
}
