package dvdw.source.file;

import dvdw.extract.file.Grid;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.SharedSource;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.grid.Header;
import dvdw.source.file.record.RecordGrid;
import dvdw.warehouse.Failure;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Matches file names, sheet names and header rows to the tables of a source. */
record TableMatcher(SourceSettings settings) {
    /** If several tables share the file or sheet, returns the primary one. */
    Optional<SourceTable> findTable(String fileOrSheetName) {
        ParsedFileName name = ParsedFileName.of(fileOrSheetName);
        return settings.tables().stream()
                .filter(table ->
                        name.matchesTable(settings.getTableSettings(table).sourceName()))
                .findFirst()
                .map(this::findPrimaryTable);
    }

    /** The first of the tables that read the same rows as {@code table}. */
    SourceTable findPrimaryTable(SourceTable table) {
        return settings.getTableSettings(table)
                .sharing()
                .map(SharedSource::getPrimaryTable)
                .orElse(table);
    }

    /** @param grids the alternative readings of one file, such as one per delimiter */
    Optional<Header> findHeader(List<? extends Grid> grids, SourceTable table) {
        if (grids.getFirst() instanceof RecordGrid records) {
            return Optional.of(new Header(records, 0, records.getColumnNames(), 1));
        }
        List<String> configuredNames = settings.getTableSettings(table).header();
        return configuredNames.isEmpty()
                ? Header.findInGrids(grids, createColumnMatcher(table))
                : Header.fromNames(grids, configuredNames);
    }

    /** A summary sheet may name a few columns, so only a header with a key column identifies the table. */
    boolean containsTable(Grid sheet, SourceTable table) {
        ColumnMatcher columns = createColumnMatcher(table);
        return findHeader(List.of(sheet), table).stream()
                .flatMap(header -> header.names().stream())
                .anyMatch(name -> columns.findColumn(name)
                        .filter(table.keyColumns()::contains)
                        .isPresent());
    }

    /**
     * Refuses an unmatched file such as {@code payment_north.csv}, which may be a store's revenue or an outdated copy.
     * If the source lists its tables, unmatched files are just skipped.
     */
    void refuseUnmatchedFacts(
            String extractName, ParsedFileName name, Function<SourceTable, List<? extends Grid>> gridFactory) {
        if (!settings.getListedTables().isEmpty()) {
            return;
        }
        for (SourceTable table : settings.tables()) {
            if (table.findEventTime().isPresent()
                    && name.containsTableName(table.name())
                    && findHeader(gridFactory.apply(table), table)
                            .filter(header -> createColumnMatcher(table).hasRequiredColumns(header.names()))
                            .isPresent()) {
                throw Failure.refused(extractName + " has the columns of " + table.name()
                        + ", but its name does not show"
                        + " whether to load it. To load it, name it like " + table.name() + "_2 or " + table.name()
                        + "_store2. Otherwise remove it, or list the source's tables in dvdw.yaml.");
            }
        }
    }

    Failure createMissingHeaderError(String extractName, SourceTable table) {
        String key = "tables." + table.name() + ".header";
        int columnCount = settings.getTableSettings(table).header().size();
        return Failure.refused(
                columnCount > 0
                        ? extractName + " has no row with the " + columnCount + " columns that " + key
                                + " lists in dvdw.yaml. Fixed-width text also needs tables." + table.name() + ".widths."
                        : extractName + " is empty, or has no header row that names columns such as "
                                + table.keyColumns().getFirst().name()
                                + ". Add one, or list the file's column names in dvdw.yaml,"
                                + " as " + key + " of the source (`dvdw init` writes an example)."
                                + " Fixed-width text also needs tables." + table.name() + ".widths.");
    }

    ColumnMatcher createColumnMatcher(SourceTable table) {
        return new ColumnMatcher(table, settings.getTableSettings(table));
    }
}
