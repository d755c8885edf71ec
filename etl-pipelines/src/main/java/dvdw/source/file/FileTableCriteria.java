package dvdw.source.file;

import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.file.record.TableCriteria;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FilenameUtils;

/** Identifies {@code table} in {@code file} by the source's settings. */
record FileTableCriteria(TableMatcher matcher, ExportFile file, SourceTable table) implements TableCriteria {
    @Override
    public boolean matchesFile() {
        return matchesName(file.stem())
                || matchesName(FilenameUtils.getName(file.name()))
                || (file.isLocation() && matcher.settings().getListedTables().size() == 1);
    }

    @Override
    public boolean matchesName(String gridName) {
        return ParsedFileName.of(gridName)
                .matchesTable(matcher.settings().getTableSettings(table).sourceName());
    }

    @Override
    public boolean matchesAnyTable(String gridName) {
        ParsedFileName name = ParsedFileName.of(gridName);
        return matcher.findTable(gridName).isPresent()
                || matcher.settings().getModelTables().stream().anyMatch(other -> name.matchesTable(other.name()));
    }

    @Override
    public List<String> listColumnNames() {
        Map<String, List<String>> mappedNames =
                matcher.settings().getTableSettings(table).columns();
        return table.columns().stream()
                .flatMap(column -> mappedNames.getOrDefault(column.name(), List.of(column.name())).stream())
                .map(ColumnMatcher::normalizeName)
                .distinct()
                .toList();
    }

    @Override
    public boolean hasKey(RecordGrid grid) {
        return matcher.containsTable(grid, table);
    }

    @Override
    public long countMatchingColumns(RecordGrid grid) {
        ColumnMatcher columns = matcher.createColumnMatcher(table);
        return grid.getColumnNames().stream()
                .filter(name -> columns.findColumn(name).isPresent())
                .count();
    }
}
