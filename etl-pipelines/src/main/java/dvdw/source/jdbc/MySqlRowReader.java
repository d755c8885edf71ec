package dvdw.source.jdbc;

import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.source.jdbc.SourceColumn.Kind;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads a query's rows in the server's text format. */
final class MySqlRowReader {
    private static final int FETCH_SIZE = 2_000;

    private MySqlRowReader() {}

    static void streamRows(
            Connection connection,
            List<ColumnBinding> bindings,
            String fromWhere,
            Consumer<@Nullable Object[]> rowConsumer)
            throws SQLException {
        String selectList = bindings.stream()
                .map(binding -> buildSelectExpression(binding.column()))
                .collect(joining(", "));
        @Nullable Object[] row = ColumnBinding.createRowBuffer(bindings);
        try (var statement = connection.createStatement()) {
            statement.setFetchSize(FETCH_SIZE);
            ResultSet rows = statement.executeQuery("select " + selectList + " " + fromWhere);
            while (rows.next()) {
                for (int index = 0; index < bindings.size(); index++) {
                    ColumnBinding binding = bindings.get(index);
                    row[binding.index()] = readCell(rows, index + 1, binding);
                }
                rowConsumer.accept(row);
            }
        }
    }

    private static @Nullable Object readCell(ResultSet rows, int columnIndex, ColumnBinding binding)
            throws SQLException {
        if (binding.type() == Column.Type.ID && binding.column().typeName().endsWith("BINARY")) {
            byte[] key = rows.getBytes(columnIndex);
            return key == null ? null : BinaryKeys.formatKey(key);
        }
        String text = rows.getString(columnIndex);
        return text == null ? null : binding.isId() ? parseId(text) : binding.normalizeText(text);
    }

    /** Timestamps are selected as text, because the driver would convert them through the JVM's zone. */
    private static String buildSelectExpression(SourceColumn column) {
        return column.kind() == Kind.TIMESTAMP
                ? "concat(" + column.expression() + ", '" + (MySqlDialect.isInstant(column) ? "Z" : "") + "')"
                : column.expression();
    }

    private static Object parseId(String digits) {
        try {
            return Long.valueOf(digits);
        } catch (NumberFormatException e) {
            return digits;
        }
    }
}
