package dvdw.source.file;

import dvdw.model.SourceTable;
import dvdw.source.file.export.ExportFile;
import dvdw.warehouse.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Names the formats that contain data but have no reader. */
final class UnsupportedFormats {
    private static final String SAVE_AS_WORKBOOK = "Save it as .xlsx or CSV.";
    private static final String EXPORT_TABLES = "Export its tables as CSV, .xlsx or XML.";
    private static final String CONVERT = "Convert it to Parquet or CSV.";
    private static final String EXPORT_AGAIN = "Export the data from the program that wrote it, as CSV or .xlsx.";
    private static final String UNPACK = "Unpack it and load the directory.";

    private UnsupportedFormats() {}

    /** Reports the unsupported files that explain a missing table. Throws if the load cannot do without that table. */
    static void refuseOrWarn(
            List<ExportFile> allFiles,
            Set<String> skippedNames,
            List<TableFile> tableFiles,
            TableMatcher matcher,
            Consumer<String> warnings) {
        List<ExportFile> files = allFiles.stream()
                .filter(file -> skippedNames.contains(file.name()))
                .toList();
        Set<SourceTable> foundTables =
                tableFiles.stream().map(TableFile::getTable).collect(Collectors.toSet());
        for (ExportFile file : files) {
            findMessage(file)
                    .ifPresent(message -> matcher.findTable(file.stem())
                            .filter(table -> !foundTables.contains(table))
                            .ifPresent(table -> {
                                if (foundTables.isEmpty()
                                        || matcher.settings().getListedTables().contains(table)) {
                                    throw Failure.usage(message);
                                }
                                warnings.accept(table.name() + " was not loaded: " + message);
                            }));
        }
        Optional<String> message =
                files.stream().flatMap(file -> findMessage(file).stream()).findFirst();
        if (foundTables.isEmpty() && message.isPresent()) {
            throw Failure.usage(message.get());
        }
    }

    /** A message with the file's format and the remedy; empty if its extension is unknown. */
    static Optional<String> findMessage(ExportFile file) {
        String description = switch (file.extension()) {
            case "sql", "dump", "backup", "bak" ->
                "a database dump, which only its own server can read. Restore it (with psql -f, pg_restore or"
                        + " mysql), then load the database, as in: dvdw load jdbc:postgresql://localhost/sakila";
            case "tar" ->
                "a database dump or a tar archive. Restore a dump with pg_restore, then load the database, as"
                        + " in: dvdw load jdbc:postgresql://localhost/sakila. Unpack an archive, and load the"
                        + " directory.";
            case "ods", "fods" -> describe("an OpenDocument spreadsheet", SAVE_AS_WORKBOOK);
            case "numbers" -> describe("an Apple Numbers spreadsheet", SAVE_AS_WORKBOOK);
            case "xlsb" -> describe("an Excel binary workbook", SAVE_AS_WORKBOOK);
            case "et" -> describe("a WPS spreadsheet", SAVE_AS_WORKBOOK);
            case "gsheet" -> describe("a link to Google Sheets", "Download the sheet as .xlsx or CSV.");
            case "mdb", "accdb" -> describe("an Access database", EXPORT_TABLES);
            case "dbf" -> describe("a dBase or FoxPro table", SAVE_AS_WORKBOOK);
            case "fmp12", "fp7" -> describe("a FileMaker database", EXPORT_TABLES);
            case "fdb", "gdb" -> describe("a Firebird or InterBase database", EXPORT_TABLES);
            case "mdf" -> describe("a SQL Server data file", EXPORT_TABLES);
            case "odb" -> describe("an OpenDocument database", EXPORT_TABLES);
            case "duckdb" -> describe("a DuckDB database", "Export its tables as Parquet or CSV.");
            case "db", "db3", "sqlite", "sqlite3" ->
                describe("an encrypted SQLite database, or the database of another program", EXPORT_TABLES);
            case "avro" -> describe("an Avro file", CONVERT);
            case "orc" -> describe("an ORC file", CONVERT);
            case "arrow", "feather" -> describe("an Arrow file", CONVERT);
            case "sav", "dta", "sas7bdat", "rds" -> describe("a statistics package's data file", CONVERT);
            case "pdf" -> describe("a PDF document", EXPORT_AGAIN);
            case "doc", "docx", "odt", "rtf" -> describe("a word processor's document", EXPORT_AGAIN);
            case "html", "htm" -> describe("an HTML page", EXPORT_AGAIN);
            case "7z" -> describe("a 7-Zip archive", UNPACK);
            case "rar" -> describe("a RAR archive", UNPACK);
            case "tgz" -> describe("a compressed tar archive", UNPACK);
            case "bz2", "xz", "zst" -> describe("compressed with " + file.extension(), UNPACK);
            default -> "";
        };
        return description.isEmpty() ? Optional.empty() : Optional.of(file.name() + " is " + description);
    }

    private static String describe(String format, String remedy) {
        return format + ", which is not supported. " + remedy;
    }
}
