package dvdw.analytics.report;

import dvdw.warehouse.KeyCodes;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Result;
import org.jspecify.annotations.Nullable;

/** The rows of a metric, in the order that its function defines. */
record MetricResult(List<String> columns, List<MetricRow> rows) {
    static MetricResult of(Result<Record> result) {
        return new MetricResult(
                Arrays.stream(result.fields()).map(Field::getName).toList(),
                result.map(values -> new MetricRow(values::get)));
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    int size() {
        return rows.size();
    }

    MetricRow getFirst() {
        return rows.getFirst();
    }

    MetricRow getLast() {
        return rows.getLast();
    }

    List<MetricRow> limit(int maxRowCount) {
        return rows.subList(0, Math.min(maxRowCount, rows.size()));
    }

    MetricResult reversed() {
        return new MetricResult(columns, rows.reversed());
    }

    MetricResult filter(Predicate<MetricRow> condition) {
        return new MetricResult(columns, rows.stream().filter(condition).toList());
    }

    MetricResult withColumnAfter(
            String precedingColumn, String newColumn, Function<MetricRow, @Nullable Object> value) {
        List<String> newColumns = new ArrayList<>(columns);
        newColumns.add(columns.indexOf(precedingColumn) + 1, newColumn);
        return new MetricResult(
                newColumns,
                rows.stream()
                        .map(row -> new MetricRow(
                                column -> column.equals(newColumn) ? value.apply(row) : row.getValue(column)))
                        .toList());
    }

    /** Replaces each mapped id with its code. */
    MetricResult withKeyCodes(DSLContext sql) {
        List<String> idColumns = columns.stream()
                .filter(column -> ColumnFormat.of(column) == ColumnFormat.ID)
                .toList();
        KeyCodes codes = KeyCodes.fetch(
                sql, rows.stream().flatMap(row -> idColumns.stream().map(row::getValue)));
        return new MetricResult(
                columns,
                rows.stream()
                        .map(row -> new MetricRow(column -> codes.translate(row.getValue(column))))
                        .toList());
    }

    BigDecimal sum(String column) {
        return rows.stream().map(row -> row.getDecimal(column)).reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** A column's distinct values, in order of first occurrence. */
    List<String> listDistinct(String column) {
        return rows.stream().map(row -> row.getText(column)).distinct().toList();
    }
}
