package dvdw.source.profile;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The statistics of a table's first rows. */
public final class TableProfile {
    public static final int MAX_ROWS = 100_000;
    private static final int MAX_COLUMNS = 500;
    /** Bounds the memory of a wide table's hashes. */
    private static final int MAX_CELLS = 3_000_000;

    private final String name;
    private final Map<String, ColumnStatistics> statistics = new LinkedHashMap<>();
    private int rowCount;
    private final List<ColumnProfile> columns = new ArrayList<>();

    public TableProfile(RawTable table) {
        name = table.name();
        table.scanner().accept(this::addRow);
        statistics.values().forEach(column -> columns.add(column.toProfile(rowCount)));
    }

    private boolean addRow(Map<String, @Nullable String> row) {
        row.forEach((columnName, value) -> {
            if (statistics.size() < MAX_COLUMNS || statistics.containsKey(columnName)) {
                statistics.computeIfAbsent(columnName, ColumnStatistics::new).setValue(rowCount, value);
            }
        });
        rowCount++;
        return rowCount < MAX_ROWS && (long) rowCount * statistics.size() < MAX_CELLS;
    }

    public String getName() {
        return name;
    }

    public int getRowCount() {
        return rowCount;
    }

    public List<ColumnProfile> getColumns() {
        return List.copyOf(columns);
    }

    /** The number of distinct combinations of the columns' values. Null counts as a value. */
    public long countDistinct(List<ColumnProfile> combination) {
        List<ColumnStatistics> parts = combination.stream()
                .map(column -> statistics.get(column.name()))
                .toList();
        return IntStream.range(0, rowCount)
                .mapToLong(rowIndex -> parts.stream()
                        .mapToLong(part -> part.getHash(rowIndex))
                        .reduce(1, ColumnStatistics::combineHashes))
                .distinct()
                .count();
    }
}
