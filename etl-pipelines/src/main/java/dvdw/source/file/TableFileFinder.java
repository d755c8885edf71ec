package dvdw.source.file;

import dvdw.extract.file.FileFormat;
import dvdw.extract.file.Grid;
import dvdw.model.SourceTable;
import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.excel.HiddenSheetFilter;
import dvdw.source.file.excel.Workbook;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.InputDirectory;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.export.RowReader;
import dvdw.source.file.grid.GridRowReader;
import dvdw.source.file.grid.Header;
import dvdw.source.file.grid.RangeColumnSplitter;
import dvdw.source.file.grid.RecordRowReader;
import dvdw.source.file.json.JsonFileReader;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.ExtractSchema;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;

/** Finds the files and sheets of an export that contain tables, and chooses a reader for each by its extension. */
final class TableFileFinder {
    static final Set<String> CSV_EXTENSIONS = Set.of("csv", "tsv", "txt", "tab", "psv");
    static final Set<String> JSON_EXTENSIONS = Set.of("json", "jsonl", "ndjson");
    static final Set<String> WORKBOOK_EXTENSIONS = Set.of("xlsx", "xlsm", "xls");
    private static final int MAX_LISTED_NAMES = 20;

    private final SourceSettings settings;
    private final TableMatcher matcher;
    private final List<ExportFile> files;
    private final List<String> unlistedNames;
    private final Function<ExportFile, Workbook> workbookOpener;
    private final SecondaryFormatFinder secondaryFormats;
    private final TextGridFactory textGrids;
    private final Consumer<String> warnings;
    private final List<TableFile> tableFiles = new ArrayList<>();
    private final List<String> skippedNames = new ArrayList<>();

    /** @param workbookOpener opens a workbook that the caller will close */
    TableFileFinder(
            SourceSettings settings,
            InputDirectory directory,
            Function<ExportFile, Workbook> workbookOpener,
            SecondaryFormatFinder secondaryFormats,
            Consumer<String> warnings) {
        this.settings = settings;
        this.matcher = new TableMatcher(settings);
        this.files = directory.files();
        this.unlistedNames = directory.skippedNames();
        this.workbookOpener = workbookOpener;
        this.secondaryFormats = secondaryFormats;
        this.textGrids = new TextGridFactory(matcher);
        this.warnings = warnings;
    }

    /** Throws if the export contains no table, or lacks one that {@code dvdw.yaml} lists. */
    List<TableFile> findTableFiles() {
        files.forEach(this::addFile);
        secondaryFormats.addTables(files, List.copyOf(tableFiles), skippedNames, this::addGrid);
        UnsupportedFormats.refuseOrWarn(files, Set.copyOf(skippedNames), tableFiles, matcher, warnings);
        skippedNames.addAll(unlistedNames);
        settings.requireListedTables(
                tableFiles.stream().map(TableFile::getTable).toList());
        if (tableFiles.isEmpty()) {
            throw createNoTableError();
        }
        return tableFiles;
    }

    Optional<String> findSkippedFileWarning() {
        return skippedNames.isEmpty()
                ? Optional.empty()
                : Optional.of("Skipped, as no known table or format: " + formatSkippedNames() + ".");
    }

    private void addFile(ExportFile file) {
        ParsedFileName name = ParsedFileName.of(file.stem());
        boolean isSoleTable = file.isLocation() && settings.getListedTables().size() == 1;
        Optional<SourceTable> table = isSoleTable
                ? settings.tables().stream().findFirst()
                : matcher.findTable(file.stem()).or(() -> matcher.findTable(FilenameUtils.getName(file.name())));
        if (WORKBOOK_EXTENSIONS.contains(file.extension())) {
            addSheets(file, name, table);
        } else if (table.isEmpty()) {
            if (CSV_EXTENSIONS.contains(file.extension())) {
                matcher.refuseUnmatchedFacts(
                        file.name(), name, candidate -> textGrids.createDelimitedGrids(file, candidate));
            }
            skippedNames.add(file.name());
        } else if (CSV_EXTENSIONS.contains(file.extension())) {
            addGrid(file, file.name(), name, table.get(), textGrids.createGrids(file, table.get()));
        } else if (JSON_EXTENSIONS.contains(file.extension())) {
            addJsonFile(file, name, table.get());
            settings.getTableSettings(table.get()).listSharingTables().forEach(other -> addJsonFile(file, name, other));
        } else {
            addPluginFormat(file, name, table.get());
        }
    }

    private void addJsonFile(ExportFile file, ParsedFileName name, SourceTable table) {
        RowReader reader = new JsonFileReader(file, table, settings.getTableSettings(table));
        addTableFile(file, file.name(), name, reader, Optional.empty());
    }

    private void addPluginFormat(ExportFile file, ParsedFileName name, SourceTable table) {
        for (FileFormat format : ServiceLoader.load(FileFormat.class)) {
            if (format.extension().equals(file.extension())) {
                addGrid(file, file.name(), name, table, List.of(format.open(file.path())));
                return;
            }
        }
        skippedNames.add(file.name());
    }

    /** Adds each sheet that is named after a table, or that contains {@code fileTable}, which the file is named after. */
    private void addSheets(ExportFile file, ParsedFileName name, Optional<SourceTable> fileTable) {
        Map<String, Grid> sheets = HiddenSheetFilter.selectSheets(
                workbookOpener.apply(file),
                (sheetName, grid) -> matcher.findTable(sheetName)
                        .or(() -> fileTable.filter(table -> matcher.containsTable(grid, table))),
                table -> hasOtherFile(table, file),
                warning -> warnings.accept(file.name() + ": " + warning));
        boolean hasNamedSheet = sheets.keySet().stream().map(matcher::findTable).anyMatch(fileTable::equals);
        int previousCount = tableFiles.size();
        List<String> skippedSheets = new ArrayList<>();
        sheets.forEach((sheetName, grid) -> {
            String extractName = file.name() + ", sheet " + sheetName;
            Optional<SourceTable> table = matcher.findTable(sheetName);
            if (table.isPresent()) {
                addGrid(file, extractName, name.withSheet(sheetName), table.get(), List.of(grid));
            } else if (!hasNamedSheet && fileTable.isPresent() && matcher.containsTable(grid, fileTable.get())) {
                addGrid(file, extractName, name, fileTable.get(), List.of(grid));
            } else {
                if (fileTable.isEmpty()) {
                    matcher.refuseUnmatchedFacts(
                            extractName, ParsedFileName.of(file.stem() + " " + sheetName), _ -> List.of(grid));
                }
                skippedSheets.add(file.name() + ":" + sheetName);
            }
        });
        if (tableFiles.size() == previousCount && fileTable.isPresent()) {
            throw matcher.createMissingHeaderError(file.name(), fileTable.get());
        }
        skippedNames.addAll(tableFiles.size() == previousCount ? List.of(file.name()) : skippedSheets);
    }

    private boolean hasOtherFile(SourceTable table, ExportFile workbookFile) {
        return files.stream()
                .filter(file -> !file.equals(workbookFile) && file.containers().equals(workbookFile.containers()))
                .flatMap(file -> matcher.findTable(file.stem()).stream())
                .anyMatch(table::equals);
    }

    /** A table that shares the grid is added together with its primary table. */
    private void addGrid(
            ExportFile file, String extractName, ParsedFileName name, SourceTable table, List<? extends Grid> grids) {
        if (!matcher.findPrimaryTable(table).equals(table)) {
            return;
        }
        ColumnMatcher columns = matcher.createColumnMatcher(table);
        Header fileHeader = matcher.findHeader(grids, table)
                .orElseThrow(() -> matcher.createMissingHeaderError(extractName, table));
        Header header = fileHeader.grid() instanceof RecordGrid
                ? fileHeader
                : RangeColumnSplitter.splitPeriodColumn(fileHeader, table, columns);
        ExtractSchema schema = ExtractSchema.of(table, extractName, header.names(), List.of(), settings);
        RowReader reader = header.grid() instanceof RecordGrid records
                ? new RecordRowReader(records, schema)
                : new GridRowReader(extractName, header, schema, settings.getModelTables());
        addTableFile(file, extractName, name, reader, columns.findAbsentColumnWarning(extractName, header.names()));
        for (SourceTable other : settings.getTableSettings(table).listSharingTables()) {
            ExtractSchema otherSchema = ExtractSchema.of(other, extractName, header.names(), List.of(), settings);
            RowReader otherReader = header.grid() instanceof RecordGrid records
                    ? new RecordRowReader(records, otherSchema)
                    : new SharedRowReader(reader, otherSchema);
            addTableFile(file, extractName, name, otherReader, Optional.empty());
        }
    }

    private void addTableFile(
            ExportFile file,
            String extractName,
            ParsedFileName name,
            RowReader reader,
            Optional<String> absentColumnWarning) {
        ExportLabel label =
                name.toLabel(file.containers(), reader.schema().options().zone());
        tableFiles.add(new TableFile(file, extractName, name, label, reader, absentColumnWarning));
    }

    private String formatSkippedNames() {
        int omittedCount = skippedNames.size() - MAX_LISTED_NAMES;
        return skippedNames.stream().limit(MAX_LISTED_NAMES).collect(Collectors.joining(", "))
                + (omittedCount > 0 ? " and " + omittedCount + " more" : "");
    }

    private Failure createNoTableError() {
        return Failure.usage(settings.redactedLocation() + " contains no table"
                        + (skippedNames.isEmpty() ? "" : " (only " + formatSkippedNames() + ")")
                        + ". Files, sheets or database tables must be named after one of: "
                        + settings.tables().stream()
                                .map(SourceTable::name)
                                .sorted()
                                .collect(Collectors.joining(", "))
                        + ". For another name or layout, set \"from\" in dvdw.yaml.")
                .withRemedy("Or have the mapping drafted from a profile of the source", Parameter.PROFILED_SOURCE);
    }
}
