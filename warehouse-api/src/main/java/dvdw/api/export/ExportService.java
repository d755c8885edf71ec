package dvdw.api.export;

import dvdw.api.query.BoundSql;
import dvdw.warehouse.Failure;
import dvdw.warehouse.FilePermissions;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.function.BiFunction;

/** Streams the result of a read-only query to a file. */
public final class ExportService {
    private ExportService() {}

    /**
     * Replaces {@code outputFile} atomically, in the format that its extension names, and returns the row count. Excel
     * has no time zones, so a workbook's timestamps are local to the warehouse's.
     */
    public static long exportQuery(Warehouse warehouse, BoundSql query, Path outputFile) {
        ExportFormat format = ExportFormat.findByExtension(outputFile)
                .orElseThrow(() -> Failure.usage(outputFile + " must have the extension .csv, .xlsx or .json."));
        ZoneId zone = warehouse.zone();
        return query.executeQuery(warehouse, rows -> {
            try {
                return writeAtomically(rows, format, zone, outputFile);
            } catch (IOException | UncheckedIOException e) {
                throw Failure.failed(
                        outputFile + " could not be written (" + e + "). Close it if it is open, and check that its"
                                + " directory is writable.",
                        e);
            }
        });
    }

    private static long writeAtomically(ResultSet rows, ExportFormat format, ZoneId zone, Path outputFile)
            throws SQLException, IOException {
        Files.createDirectories(outputFile.toAbsolutePath().resolveSibling(""));
        Path partialFile = FilePermissions.createPartialFile(outputFile);
        try {
            long rowCount = switch (format) {
                case CSV -> writeText(rows, CsvRowWriter::new, partialFile);
                case JSON -> writeText(rows, JsonRowWriter::new, partialFile);
                case XLSX -> writeWorkbook(rows, zone, partialFile);
            };
            Files.move(partialFile, outputFile, StandardCopyOption.ATOMIC_MOVE);
            return rowCount;
        } finally {
            Files.deleteIfExists(partialFile);
        }
    }

    private static long writeText(
            ResultSet rows, BiFunction<PrintWriter, List<String>, RowWriter> writerFactory, Path file)
            throws SQLException, IOException {
        var result = new ResultRows(rows);
        try (var out = new PrintWriter(Files.newBufferedWriter(file))) {
            RowWriter writer = writerFactory.apply(out, result.columns());
            long rowCount = 0;
            for (; rows.next(); rowCount++) {
                writer.write(result.readRow());
            }
            writer.finish();
            if (out.checkError()) {
                throw new IOException("Not all rows were written; is the disk full?");
            }
            return rowCount;
        }
    }

    private static long writeWorkbook(ResultSet rows, ZoneId zone, Path file) throws SQLException, IOException {
        var result = new ResultRows(rows);
        try (OutputStream out = Files.newOutputStream(file);
                var writer = new ExcelRowWriter(out, result.columns())) {
            long rowCount = 0;
            for (; rows.next(); rowCount++) {
                writer.write(result.readRowWithTemporals(zone));
            }
            writer.finish();
            return rowCount;
        }
    }
}
