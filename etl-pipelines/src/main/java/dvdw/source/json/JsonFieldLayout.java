package dvdw.source.json;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.parse.AbsentCell;
import dvdw.source.spi.DerivedCell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Assigns the fields of JSON objects to cells. A field with a column's own name goes to that column's cell. A mapped
 * or a TABLE_column field goes to an extra cell, from which the columns are filled once the object is complete.
 */
final class JsonFieldLayout {
    private final SourceTable table;
    private final ColumnMatcher matcher;
    private final int firstExtraIndex;
    private final List<String> extraNames = new ArrayList<>();
    private final List<Fill> fills = new ArrayList<>();

    private record Fill(int columnIndex, DerivedCell cell) {}

    JsonFieldLayout(SourceTable table, ColumnMatcher matcher, Map<String, String> constants) {
        this.table = table;
        this.matcher = matcher;
        List<Column> columns = matcher.listColumns();
        this.firstExtraIndex = columns.size() + 2;
        columns.forEach(column -> addFill(column, matcher.listMappedNames(column), constants.get(column.name())));
        for (Column column : table.columns()) {
            // A virtual column may have moved the field with this column's own name to an extra cell.
            if (extraNames.contains(ColumnMatcher.normalizeName(column.name()))
                    && matcher.listMappedNames(column).isEmpty()
                    && matcher.findColumn(column.name()).equals(Optional.of(column))) {
                addFill(column, List.of(column.name()), null);
            }
            String prefixedName = table.name() + "_" + column.name();
            if (matcher.isPrefixedName(prefixedName)) {
                addFill(column, List.of(prefixedName), null);
            }
        }
    }

    private void addFill(Column column, List<String> fieldNames, @Nullable String constant) {
        if (!fieldNames.isEmpty() || constant != null) {
            List<Integer> indexes = fieldNames.stream().map(this::addExtraCell).toList();
            fills.add(new Fill(
                    matcher.listColumns().indexOf(column),
                    new DerivedCell(column, indexes, constant, matcher.findOptionalPart(column))));
        }
    }

    /** Whether a field that has been read so far belongs to the key. */
    boolean hasKey(@Nullable Object[] cells) {
        return !DerivedCell.isEmpty(cells[0])
                || fills.stream()
                        .filter(fill -> fill.columnIndex() == 0)
                        .flatMap(fill -> fill.cell().sourceIndexes().stream())
                        .anyMatch(index -> !DerivedCell.isEmpty(cells[index]));
    }

    int getWidth() {
        return firstExtraIndex + extraNames.size();
    }

    Optional<Integer> findCellIndex(String fieldName) {
        int extraIndex = extraNames.indexOf(ColumnMatcher.normalizeName(fieldName));
        return extraIndex >= 0
                ? Optional.of(firstExtraIndex + extraIndex)
                : matcher.findColumn(fieldName).map(table.columns()::indexOf);
    }

    /** Fills the columns that no field of their own name has set. */
    void fillColumns(@Nullable Object[] cells) {
        for (Fill fill : fills) {
            if (cells[fill.columnIndex()] instanceof AbsentCell) {
                cells[fill.columnIndex()] = fill.cell().computeValue(cells);
            }
        }
    }

    private int addExtraCell(String fieldName) {
        String name = ColumnMatcher.normalizeName(fieldName);
        if (!extraNames.contains(name)) {
            extraNames.add(name);
        }
        return firstExtraIndex + extraNames.indexOf(name);
    }
}
