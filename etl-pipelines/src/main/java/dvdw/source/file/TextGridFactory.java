package dvdw.source.file;

import dvdw.extract.file.Grid;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.ReadOptions;
import dvdw.source.config.TableSettings;
import dvdw.source.file.csv.CsvRowScanner;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.fixed.FixedWidthGrid;
import dvdw.source.file.fixed.WidthInference;
import java.util.List;
import java.util.Set;

/** Creates the alternative readings of a text file, which is delimited or has fixed widths. */
record TextGridFactory(TableMatcher matcher) {
    /** The extensions that do not imply a delimiter. */
    static final Set<String> PLAIN_TEXT_EXTENSIONS = Set.of("txt", "prn", "dat", "fwf", "fixed");

    List<? extends Grid> createGrids(ExportFile file, SourceTable table) {
        TableSettings settings = matcher.settings().getTableSettings(table);
        ReadOptions options = settings.options();
        if (!settings.widths().isEmpty()) {
            return List.of(new FixedWidthGrid(file, options.encoding(), settings.widths()));
        }
        List<CsvRowScanner> delimitedGrids = createDelimitedGrids(file, table);
        if (!PLAIN_TEXT_EXTENSIONS.contains(file.extension())
                || options.delimiter().isPresent()
                || !settings.header().isEmpty()
                || matcher.findHeader(delimitedGrids, table)
                        .filter(header -> header.names().size() > 1)
                        .isPresent()) {
            return delimitedGrids;
        }
        ColumnMatcher columns = matcher.createColumnMatcher(table);
        return new WidthInference(
                        file,
                        options.encoding(),
                        "tables." + table.name() + ".widths",
                        name -> columns.findColumn(name).isPresent())
                .inferGrid()
                .<List<? extends Grid>>map(List::of)
                .orElse(delimitedGrids);
    }

    /** One grid per candidate delimiter. */
    List<CsvRowScanner> createDelimitedGrids(ExportFile file, SourceTable table) {
        ReadOptions options = matcher.settings().getTableSettings(table).options();
        return options.delimiter().map(List::of).orElse(CsvRowScanner.DELIMITERS).stream()
                .map(delimiter -> new CsvRowScanner(file, options.encoding(), delimiter))
                .toList();
    }
}
