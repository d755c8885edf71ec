package dvdw.simulator.audit;

import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.SourceRecord;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.Failure;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compares expected rows with a query's rows by a merge join. Both are sorted by their leading key columns: by length,
 * then by text, which orders numbers and zero-padded codes alike.
 */
final class SortedRowComparator {
    private static final int FETCH_SIZE = 10_000;
    private static final int MAX_EXAMPLES = 5;
    private static final Comparator<String> KEY_ORDER =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    private final String name;
    private final int keyColumnCount;
    private final Statement statement;
    private final ResultSet actualRows;
    private final List<String> columns = new ArrayList<>();
    private final List<UnaryOperator<@Nullable Object>> formatters = new ArrayList<>();
    private final List<Boolean> isBooleanColumn = new ArrayList<>();
    private final List<String> examples = new ArrayList<>();
    private boolean hasRow;
    private long expectedRowCount;
    private long differenceCount;

    /** Runs the query in the resource {@code name}.sql. */
    SortedRowComparator(Connection warehouse, String name, int keyColumnCount, KeyFormat keyFormat)
            throws SQLException {
        this.name = name;
        this.keyColumnCount = keyColumnCount;
        statement = warehouse.createStatement();
        statement.setFetchSize(FETCH_SIZE);
        actualRows = statement.executeQuery(ClasspathResources.readText(SortedRowComparator.class, name + ".sql"));
        for (int column = 1; column <= actualRows.getMetaData().getColumnCount(); column++) {
            columns.add(actualRows.getMetaData().getColumnLabel(column));
            formatters.add(keyFormat.getFormatter(columns.getLast()));
            isBooleanColumn.add(actualRows.getMetaData().getColumnType(column) == Types.BIT);
        }
        hasRow = actualRows.next();
    }

    /** Takes the next expected row, with a value for each of the query's columns. */
    void expectRow(List<@Nullable Object> values) {
        List<@Nullable String> expectedRow = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            expectedRow.add(SourceRecord.formatValue(formatters.get(column).apply(values.get(column))));
        }
        expectedRowCount++;
        try {
            while (hasRow && compareKey(expectedRow) < 0) {
                skipExtraRow();
            }
            if (hasRow && compareKey(expectedRow) == 0) {
                compareValues(expectedRow);
                hasRow = actualRows.next();
            } else {
                recordDifference(expectedRow, "is missing");
            }
        } catch (SQLException e) {
            throw Failure.failed("The warehouse could not be audited: " + Failure.describe(e), e);
        }
    }

    Verdict.Subject finish() throws SQLException {
        while (hasRow) {
            skipExtraRow();
        }
        statement.close();
        return new Verdict.Subject(name, expectedRowCount, differenceCount, List.copyOf(examples));
    }

    private int compareKey(List<@Nullable String> expectedRow) throws SQLException {
        int order = 0;
        for (int column = 0; column < keyColumnCount && order == 0; column++) {
            order = KEY_ORDER.compare(
                    Objects.requireNonNullElse(readText(column), ""), Objects.requireNonNull(expectedRow.get(column)));
        }
        return order;
    }

    private void compareValues(List<@Nullable String> expectedRow) throws SQLException {
        var mismatches = new StringJoiner("; ");
        for (int column = keyColumnCount; column < columns.size(); column++) {
            String expected = expectedRow.get(column);
            String actual = readText(column);
            if (!Objects.equals(expected, actual)) {
                mismatches.add(columns.get(column) + " " + actual + ", expected " + expected);
            }
        }
        if (mismatches.length() > 0) {
            recordDifference(expectedRow, "has " + mismatches);
        }
    }

    private void skipExtraRow() throws SQLException {
        List<@Nullable String> key = new ArrayList<>();
        for (int column = 0; column < keyColumnCount; column++) {
            key.add(readText(column));
        }
        recordDifference(key, "is unexpected");
        hasRow = actualRows.next();
    }

    private @Nullable String readText(int column) throws SQLException {
        String text = actualRows.getString(column + 1);
        return text != null && isBooleanColumn.get(column) ? String.valueOf(actualRows.getBoolean(column + 1)) : text;
    }

    private void recordDifference(List<@Nullable String> key, String description) {
        if (++differenceCount <= MAX_EXAMPLES) {
            var row = new StringJoiner(", ");
            for (int column = 0; column < keyColumnCount; column++) {
                row.add(columns.get(column) + " " + key.get(column));
            }
            examples.add(name + ": " + row + " " + description);
        }
    }
}
