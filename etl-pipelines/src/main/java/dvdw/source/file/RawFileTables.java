package dvdw.source.file;

import dvdw.extract.file.Grid;
import dvdw.source.config.ReadOptions;
import dvdw.source.config.SourceSettings;
import dvdw.source.file.csv.CsvRowScanner;
import dvdw.source.file.excel.Workbook;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.export.InputDirectory;
import dvdw.source.file.export.ParsedFileName;
import dvdw.source.file.grid.RawGridReader;
import dvdw.source.file.json.RawJsonReader;
import dvdw.source.file.parquet.ParquetFile;
import dvdw.source.file.record.RecordFile;
import dvdw.source.file.sqlite.SqliteFile;
import dvdw.source.file.xml.XmlFile;
import dvdw.source.profile.RawTable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Lists the files, sheets and tables of an export, for profiling. */
public record RawFileTables(SourceSettings settings, Consumer<RawTable> visitor, Consumer<String> warnings) {
    /** Of several exports with one name, only the last is read, because they may repeat each other's rows. */
    public void visitTables() {
        settings.requireExistingPath();
        try (InputDirectory directory = InputDirectory.open(
                Path.of(settings.location()),
                settings.redactedLocation(),
                new TableMatcher(settings)::findTable,
                UnaryOperator.identity())) {
            Map<String, ExportFile> lastFiles = new LinkedHashMap<>();
            directory.files().forEach(file -> lastFiles.put(getTableName(file.stem()) + "." + file.extension(), file));
            lastFiles.values().forEach(this::visitFile);
        }
    }

    private void visitFile(ExportFile file) {
        String name = getTableName(file.stem());
        String extension = file.extension();
        ReadOptions options =
                settings.getTableSettings(settings.tables().getFirst()).options();
        if (TableFileFinder.CSV_EXTENSIONS.contains(extension)) {
            visitGrids(
                    name,
                    CsvRowScanner.DELIMITERS.stream()
                            .map(delimiter -> new CsvRowScanner(file, options.encoding(), delimiter))
                            .toList());
        } else if (TableFileFinder.JSON_EXTENSIONS.contains(extension)) {
            visitor.accept(new RawTable(name, new RawJsonReader(file, options.encoding())::scanRows));
        } else if (TableFileFinder.WORKBOOK_EXTENSIONS.contains(extension)) {
            visitSheets(file, name);
        } else if (SecondaryFormatFinder.PARQUET_EXTENSIONS.contains(extension)) {
            visitRecords(new ParquetFile(file), name, false);
        } else if (SecondaryFormatFinder.SQLITE_EXTENSIONS.contains(extension) && SqliteFile.hasSqliteHeader(file)) {
            visitRecords(SqliteFile.open(file), name, true);
        } else if (extension.equals("xml")) {
            visitRecords(new XmlFile(file, options.encoding()), name, false);
        } else {
            warnings.accept(UnsupportedFormats.findMessage(file)
                    .orElse(file.name() + " was not profiled, because its format is not self-describing."));
        }
    }

    /** A workbook's only sheet, and one with a default name, is selected by the file's name. */
    private void visitSheets(ExportFile file, String fileTableName) {
        try (Workbook workbook = Workbook.open(file)) {
            workbook.getSheets().forEach((sheetName, grid) -> {
                boolean usesFileName = workbook.getSheets().size() == 1 || sheetName.matches("(?i)sheet ?\\d+");
                if (!workbook.isHidden(sheetName)) {
                    visitGrids(usesFileName ? fileTableName : getTableName(sheetName), List.of(grid));
                }
            });
        }
    }

    private void visitRecords(RecordFile file, String fileTableName, boolean hasTableNames) {
        try (file) {
            var grids = file.listGrids();
            grids.forEach(grid ->
                    visitGrids(hasTableNames || grids.size() > 1 ? grid.getName() : fileTableName, List.of(grid)));
        }
    }

    private void visitGrids(String name, List<? extends Grid> grids) {
        visitor.accept(new RawTable(name, rowVisitor -> RawGridReader.scanRows(grids, rowVisitor)));
    }

    /** Without its date or part number, so that later exports match too. */
    private static String getTableName(String fileOrSheetName) {
        String subject = ParsedFileName.of(fileOrSheetName).subject();
        return subject.isBlank() ? fileOrSheetName : subject;
    }
}
