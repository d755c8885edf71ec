package dvdw.lab;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query's result. A value is a number, a boolean, null, or else the database's text for it. */
public record QueryResult(List<String> columns, List<List<@Nullable Object>> values) {
    /** Far more than any lab expects, and small enough to keep in memory. */
    public static final int MAX_ROWS = 50_000;

    static QueryResult of(ResultSet result) throws SQLException {
        List<String> columns = new ArrayList<>();
        for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
            columns.add(result.getMetaData().getColumnLabel(index));
        }
        List<List<@Nullable Object>> values = new ArrayList<>();
        while (result.next()) {
            List<@Nullable Object> row = new ArrayList<>();
            for (int index = 1; index <= columns.size(); index++) {
                Object value = result.getObject(index);
                row.add(value instanceof Number || value instanceof Boolean ? value : result.getString(index));
            }
            values.add(row);
        }
        return new QueryResult(columns, values);
    }

    public int size() {
        return values.size();
    }

    /** Columns are matched by name if all names agree, and else by position. */
    QueryResult alignColumnsWith(QueryResult other) {
        if (columns.size() != Set.copyOf(other.columns).size() || !columns.containsAll(other.columns)) {
            return this;
        }
        return new QueryResult(
                other.columns,
                values.stream()
                        .map(row -> other.columns.stream()
                                .<@Nullable Object>map(column -> row.get(columns.indexOf(column)))
                                .toList())
                        .toList());
    }

    /** Like EXCEPT ALL: row order is ignored, and duplicates count. */
    QueryResult except(QueryResult other) {
        Map<List<?>, Long> unmatched =
                other.values.stream().collect(groupingBy(QueryResult::normalizeRow, HashMap::new, counting()));
        List<List<@Nullable Object>> remaining = new ArrayList<>();
        for (List<@Nullable Object> row : values) {
            if (unmatched.merge(normalizeRow(row), -1L, Long::sum) < 0) {
                remaining.add(row);
            }
        }
        // Sorted, so that a missing row and its corresponding extra row have the same index.
        remaining.sort(Comparator.comparing(row -> normalizeRow(row).toString()));
        return new QueryResult(columns, remaining);
    }

    boolean hasSameRows(QueryResult other) {
        return size() == other.size() && except(other).size() == 0;
    }

    /** The column without which both results are equal, if there is exactly one. */
    Optional<String> findOnlyDifferingColumn(QueryResult other) {
        List<String> candidates = IntStream.range(0, columns.size())
                .filter(index -> columns.size() > 1 && removeColumn(index).hasSameRows(other.removeColumn(index)))
                .mapToObj(columns::get)
                .toList();
        return candidates.size() == 1 ? Optional.of(candidates.getFirst()) : Optional.empty();
    }

    private QueryResult removeColumn(int column) {
        return new QueryResult(
                removeElement(columns, column),
                values.stream().map(row -> removeElement(row, column)).toList());
    }

    private static <T extends @Nullable Object> List<T> removeElement(List<T> items, int index) {
        List<T> remaining = new ArrayList<>(items);
        remaining.remove(index);
        return remaining;
    }

    /** 2 equals 2.00, and a date equals its midnight. */
    private static List<?> normalizeRow(List<@Nullable Object> row) {
        List<@Nullable Object> normalizedValues = new ArrayList<>();
        for (Object value : row) {
            if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
                normalizedValues.add(new BigDecimal(number.toString()).stripTrailingZeros());
            } else {
                normalizedValues.add(
                        value instanceof String text ? text.replaceFirst(" 00:00:00(\\+00)?$", "") : value);
            }
        }
        return normalizedValues;
    }
}
