package dvdw.source.file;

import dvdw.extract.file.Grid;
import dvdw.model.SourceTable;
import dvdw.source.config.SourceConnectionInfo;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.parquet.ParquetFile;
import dvdw.source.file.record.RecordFile;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.file.sqlite.SqliteFile;
import dvdw.source.file.xml.XmlFile;
import dvdw.source.spi.ExportLabel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Finds the tables in Parquet, SQLite, XML and fixed-width files. Such a file beside a CSV, Excel, JSON or plug-in file
 * of the same table is usually a copy or a backup, so those primary formats take precedence.
 */
final class SecondaryFormatFinder implements AutoCloseable {
    static final Set<String> SQLITE_EXTENSIONS = Set.of("sqlite", "sqlite3", "db", "db3");
    static final Set<String> PARQUET_EXTENSIONS = Set.of("parquet", "parq", "pq");
    private static final List<String> SQLITE_SIDECAR_SUFFIXES = List.of("-wal", "-shm", "-journal");

    @FunctionalInterface
    interface GridConsumer {
        void addGrid(
                ExportFile file,
                String extractName,
                ParsedFileName name,
                SourceTable table,
                List<? extends Grid> grids);
    }

    private final SourceSettings settings;
    private final TableMatcher matcher;
    private final Consumer<String> warnings;
    private final List<RecordFile> openFiles = new ArrayList<>();

    SecondaryFormatFinder(SourceSettings settings, Consumer<String> warnings) {
        this.settings = settings;
        this.matcher = new TableMatcher(settings);
        this.warnings = warnings;
    }

    /**
     * Passes the tables of {@code files} to {@code consumer}.
     *
     * @param skippedNames has the names of the files that no primary format read; it is updated
     */
    void addTables(
            List<ExportFile> files, List<TableFile> primaryFiles, List<String> skippedNames, GridConsumer consumer) {
        Search search = new Search(primaryFiles, consumer);
        Set<String> unreadNames = new HashSet<>(skippedNames);
        files.stream().filter(file -> unreadNames.contains(file.name())).forEach(search::addFile);
        skippedNames.removeAll(search.handledNames);
        skippedNames.addAll(search.skippedGridNames);
        if (!search.copyNames.isEmpty()) {
            warnings.accept("Skipped, as another format has the same table and date: " + search.copyNames.getFirst()
                    + (search.copyNames.size() == 1 ? "" : " and " + (search.copyNames.size() - 1) + " more") + ".");
        }
    }

    @Override
    public void close() {
        openFiles.forEach(RecordFile::close);
    }

    private final class Search {
        private final List<TableFile> primaryFiles;
        private final GridConsumer consumer;
        private final Set<String> handledNames = new HashSet<>();
        private final List<String> skippedGridNames = new ArrayList<>();
        private final List<String> copyNames = new ArrayList<>();

        /** The tables to search for within files: all if no primary format is present, else the missing listed ones. */
        private final List<SourceTable> soughtTables;

        Search(List<TableFile> primaryFiles, GridConsumer consumer) {
            this.primaryFiles = primaryFiles;
            this.consumer = consumer;
            this.soughtTables = settings.tables().stream()
                    .filter(table ->
                            primaryFiles.isEmpty() || settings.getListedTables().contains(table))
                    .filter(table ->
                            primaryFiles.stream().map(TableFile::getTable).noneMatch(table::equals))
                    .toList();
        }

        void addFile(ExportFile file) {
            List<SourceTable> namedTables = settings.tables().stream()
                    .filter(table -> new FileTableCriteria(matcher, file, table).matchesFile())
                    .toList();
            List<SourceTable> tables =
                    namedTables.stream().filter(table -> !isCopy(file, table)).toList();
            boolean isText = TextGridFactory.PLAIN_TEXT_EXTENSIONS.contains(file.extension());
            boolean isParquet = PARQUET_EXTENSIONS.contains(file.extension());
            boolean isXml = file.extension().equals("xml");
            if (SQLITE_EXTENSIONS.contains(file.extension())) {
                addDatabase(file);
            } else if ((isText || isParquet || isXml) && tables.isEmpty() && !namedTables.isEmpty()) {
                handledNames.add(file.name());
                copyNames.add(file.name());
            } else if (isParquet) {
                addParquet(file, tables);
            } else if (isXml) {
                addXml(file, namedTables.isEmpty() ? soughtTables : tables);
            } else {
                tables.stream()
                        .filter(table -> isText || hasWidths(file, table))
                        .forEach(table -> addText(file, table));
            }
        }

        /** Whether a primary file has the same date and number, or {@code file} has neither. */
        private boolean isCopy(ExportFile file, SourceTable table) {
            ParsedFileName name = ParsedFileName.of(file.stem());
            ExportLabel label = name.toLabel(
                    file.containers(),
                    settings.getTableSettings(table).options().zone());
            boolean isWhole = name.getSortKey().isEmpty();
            return primaryFiles.stream()
                    .filter(primary -> primary.getTable().equals(table))
                    .anyMatch(primary -> primary.label().equals(label)
                            ? isWhole
                                    || primary.parsedName().getSortKey().isEmpty()
                                    || primary.parsedName().getSortKey().equals(name.getSortKey())
                            : isWhole && primary.file().containers().equals(file.containers()));
        }

        private boolean hasWidths(ExportFile file, SourceTable table) {
            return !settings.getTableSettings(table).widths().isEmpty()
                    && UnsupportedFormats.findMessage(file).isEmpty();
        }

        private void addText(ExportFile file, SourceTable table) {
            handledNames.add(file.name());
            consumer.addGrid(
                    file,
                    file.name(),
                    ParsedFileName.of(file.stem()),
                    table,
                    new TextGridFactory(matcher).createGrids(file, table));
        }

        private void addParquet(ExportFile file, List<SourceTable> tables) {
            if (!tables.isEmpty()) {
                addGrids(file, new ParquetFile(file), tables, false);
            } else if (primaryFiles.isEmpty()) {
                matcher.refuseUnmatchedFacts(
                        file.name(), ParsedFileName.of(file.stem()), _ -> List.of(new ParquetFile(file)));
            }
        }

        private void addXml(ExportFile file, List<SourceTable> tables) {
            if (!tables.isEmpty()) {
                XmlFile xml = new XmlFile(
                        file,
                        settings.getTableSettings(tables.getFirst()).options().encoding());
                addGrids(file, xml, tables, false);
            }
        }

        private void addDatabase(ExportFile file) {
            if (soughtTables.isEmpty()) {
                warnings.accept(file.name() + " was not searched for tables, as the export has other files. To read"
                        + " a table from it, list the source's tables in dvdw.yaml.");
                handledNames.add(file.name());
            } else if (SqliteFile.hasSqliteHeader(file)) {
                if (settings.kind() != SourceConnectionInfo.Kind.FILES) {
                    SqliteFile.refuseIfWalMode(file);
                }
                SqliteFile database = SqliteFile.open(file);
                openFiles.add(database);
                addGrids(file, database, soughtTables, true);
            }
            SQLITE_SIDECAR_SUFFIXES.forEach(suffix -> handledNames.add(file.name() + suffix));
        }

        private void addGrids(ExportFile file, RecordFile content, List<SourceTable> tables, boolean isDatabase) {
            ParsedFileName name = ParsedFileName.of(file.stem());
            List<RecordGrid> unusedGrids = new ArrayList<>(content.listGrids());
            // The tables that share a grid are added with their primary table, whose columns identify it.
            for (SourceTable table :
                    tables.stream().map(matcher::findPrimaryTable).distinct().toList()) {
                FileTableCriteria criteria = new FileTableCriteria(matcher, file, table);
                for (RecordGrid grid : content.findGrids(criteria)) {
                    boolean isInner = isDatabase || !criteria.matchesFile();
                    consumer.addGrid(
                            file,
                            isInner ? formatGridName(file, grid) : file.name(),
                            isInner && criteria.matchesName(grid.getName()) ? name.withSheet(grid.getName()) : name,
                            table,
                            List.of(grid));
                    unusedGrids.remove(grid);
                    handledNames.add(file.name());
                }
            }
            for (RecordGrid grid : unusedGrids) {
                if (isDatabase || matcher.findTable(file.stem()).isEmpty()) {
                    matcher.refuseUnmatchedFacts(
                            formatGridName(file, grid),
                            ParsedFileName.of(isDatabase ? grid.getName() : file.stem() + " " + grid.getName()),
                            _ -> List.of(grid));
                }
                handledNames.add(file.name());
                skippedGridNames.add(file.name() + ":" + grid.getName());
            }
        }

        private static String formatGridName(ExportFile file, RecordGrid grid) {
            return file.name() + ", table " + grid.getName();
        }
    }
}
