package dvdw.source.file;

import dvdw.model.SourceTable;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.excel.Workbook;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.InputDirectory;
import dvdw.source.parse.ValueParser;
import dvdw.source.spi.Extract;
import dvdw.source.spi.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** A file export: a directory, a zip or a single file. */
public final class FileSource implements Source {
    private final InputDirectory directory;
    private final List<Workbook> workbooks = new ArrayList<>();
    private final List<Extract> extracts = new ArrayList<>();
    private final Set<String> warnings = Collections.synchronizedSet(new LinkedHashSet<>());
    private final SecondaryFormatFinder secondaryFormats;

    private FileSource(SourceSettings settings, InputDirectory directory) {
        this.directory = directory;
        this.secondaryFormats = new SecondaryFormatFinder(settings, warnings::add);
    }

    public static Source open(SourceSettings settings) {
        settings.requireExistingPath();
        return open(settings, Path.of(settings.location()), UnaryOperator.identity());
    }

    /**
     * Opens a {@code location} in any file system, and obtains all local copies before it returns.
     *
     * @param localCopier returns a file of that file system as a local file
     */
    public static Source open(SourceSettings settings, Path location, UnaryOperator<Path> localCopier) {
        FileSource source = new FileSource(
                settings,
                InputDirectory.open(
                        location, settings.redactedLocation(), new TableMatcher(settings)::findTable, localCopier));
        try {
            source.createExtracts(settings);
            return source;
        } catch (RuntimeException e) {
            source.close();
            throw e;
        }
    }

    private void createExtracts(SourceSettings settings) {
        TableFileFinder finder =
                new TableFileFinder(settings, directory, this::openWorkbook, secondaryFormats, warnings::add);
        List<TableFile> tableFiles = ExportOrder.sortFiles(finder.findTableFiles(), settings.tables());
        tableFiles.forEach(tableFile -> tableFile.file().path());
        List<ValueParser> exportParsers = new ArrayList<>();
        Map<SourceTable, TableFile> latestFiles = new LinkedHashMap<>();
        for (TableFile tableFile : tableFiles) {
            SourceTable table = tableFile.getTable();
            Extract extract =
                    new FileExtract(tableFile, settings.getTableSettings(table), exportParsers, warnings::add);
            exportParsers.add(extract.schema().valueParser());
            extracts.add(extract);
            latestFiles.put(table, tableFile);
        }
        // A directory may contain years of exports, so only each table's latest file causes a warning.
        latestFiles
                .values()
                .forEach(tableFile -> tableFile.absentColumnWarning().ifPresent(warnings::add));
        finder.findSkippedFileWarning().ifPresent(warnings::add);
    }

    private Workbook openWorkbook(ExportFile file) {
        Workbook workbook = Workbook.open(file);
        workbooks.add(workbook);
        return workbook;
    }

    @Override
    public SourceType type() {
        return SourceType.FILE_EXPORT;
    }

    @Override
    public List<Extract> listExtracts() {
        return List.copyOf(extracts);
    }

    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void close() {
        workbooks.forEach(Workbook::close);
        secondaryFormats.close();
        directory.close();
    }
}
