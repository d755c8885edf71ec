package dvdw.source.jdbc;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.DerivedCell;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.ProjectingSink;
import dvdw.source.spi.RowSink;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A source's table or query, and the SQL fragments that read it. */
record SourceRelation(String name, String from, List<SourceColumn> columns, ExtractSchema schema, Dialect dialect) {
    SourceTable getTable() {
        return schema.table();
    }

    /** The model's columns, key first, then any soft-delete or currency column. No other column is ever selected. */
    List<ColumnBinding> listBindings() {
        Stream<ColumnBinding> modelBindings = getTable().columns().stream()
                .filter(column -> schema.indexOf(column) >= 0 && schema.indexOf(column) < columns.size())
                .map(column ->
                        new ColumnBinding(columns.get(schema.indexOf(column)), column.type(), schema.indexOf(column)));
        // A soft-delete column without the SELECT privilege fails the read, or deleted rows would be loaded.
        Stream<ColumnBinding> auxiliary = schema.listAuxiliaryIndexes().stream()
                .filter(index ->
                        index != schema.currencyIndex() || columns.get(index).kind() != Kind.NOT_GRANTED)
                .map(index -> new ColumnBinding(columns.get(index), Column.Type.TEXT, index));
        return Stream.of(modelBindings, auxiliary, listDerivedBindings().stream())
                .flatMap(bindings -> bindings)
                .toList();
    }

    /** A sink for the fetched rows, which appends the schema's derived cells. */
    RowSink project(RowSink sink) {
        Iterator<ColumnBinding> bindings = listDerivedBindings().iterator();
        List<DerivedCell> derivedCells = new ArrayList<>();
        for (DerivedCell cell : schema.derivedCells()) {
            List<Integer> indexes = new ArrayList<>();
            cell.sourceIndexes().forEach(_ -> indexes.add(bindings.next().index()));
            derivedCells.add(new DerivedCell(cell.column(), indexes, cell.constant(), cell.optionalPart()));
        }
        return ProjectingSink.wrap(sink, columns.size(), derivedCells);
    }

    /** Each input of a derived cell is selected again, after the row hash, because its target type may differ. */
    private List<ColumnBinding> listDerivedBindings() {
        List<ColumnBinding> bindings = new ArrayList<>();
        for (DerivedCell cell : schema.derivedCells()) {
            for (int index : cell.sourceIndexes()) {
                bindings.add(new ColumnBinding(
                        columns.get(index), cell.column().type(), columns.size() + 1 + bindings.size()));
            }
        }
        return bindings;
    }

    /** The source column that is mapped to {@code column}, if it is of this {@code kind}. */
    Optional<SourceColumn> findColumn(Column column, Kind kind) {
        int index = schema.indexOf(column);
        return index < 0 || index >= columns.size()
                ? Optional.empty()
                : Optional.of(columns.get(index)).filter(candidate -> candidate.kind() == kind);
    }

    /** The salt covers the settings that affect parsing, so that changing them causes every row to be read again. */
    String buildRowHash() {
        List<ColumnBinding> bindings = listBindings();
        List<String> names = Stream.concat(
                        bindings.stream()
                                .filter(binding -> binding.index() < columns.size())
                                .map(binding -> schema.header().get(binding.index())),
                        schema.derivedCells().stream().map(cell -> cell.column().name() + "=" + cell.constant()))
                .toList();
        int salt = Objects.hash(schema.options().formatConventions(), names) >>> 1;
        return dialect.buildRowHash(bindings.stream().map(ColumnBinding::column).toList(), salt);
    }

    String buildComparison(SourceColumn column, String operator, Instant time) {
        return column.expression() + " " + operator + " "
                + dialect.formatLiteral(column, time.atZone(schema.options().zone()));
    }
}
