package dvdw.cli.output;

import dvdw.api.export.CsvRowWriter;
import dvdw.api.export.JsonRowWriter;
import dvdw.api.export.ResultRows;
import dvdw.api.export.RowWriter;
import java.io.PrintWriter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --format} option of every command that prints rows. */
public final class FormatOption {
    /** The default row limit of the table format. CSV and JSON have no limit. */
    private static final int MAX_TABLE_ROWS = 1_000;

    private static final int ERROR_CHECK_INTERVAL = 1_000;

    enum Format {
        TABLE,
        CSV,
        JSON
    }

    @Option(
            names = "--format",
            order = 90,
            paramLabel = "table|csv|json",
            description = "The output format. Default: table.")
    private Format format = Format.TABLE;

    public boolean isTable() {
        return format == Format.TABLE;
    }

    private RowWriter createWriter(PrintWriter out, List<String> columns, int maxTableRows) {
        return switch (format) {
            case TABLE -> new TableWriter(out, columns, maxTableRows);
            case CSV -> new CsvRowWriter(out, columns);
            case JSON -> new JsonRowWriter(out, columns);
        };
    }

    public void printRows(
            PrintWriter out, List<String> columns, Iterable<? extends List<? extends @Nullable Object>> rows) {
        printRows(out, columns, rows, MAX_TABLE_ROWS);
    }

    public void printRows(
            PrintWriter out,
            List<String> columns,
            Iterable<? extends List<? extends @Nullable Object>> rows,
            int maxTableRows) {
        RowWriter writer = createWriter(out, columns, maxTableRows);
        rows.forEach(writer::write);
        writer.finish();
    }

    /** Streams a query's rows. Timestamps are formatted by the database, so in the warehouse's time zone. */
    public void printRows(PrintWriter out, ResultSet rows) throws SQLException {
        var result = new ResultRows(rows);
        RowWriter writer = createWriter(out, result.columns(), MAX_TABLE_ROWS);
        // checkError detects a closed pipe. It flushes, so it is called only once per ERROR_CHECK_INTERVAL rows.
        for (long rowCount = 1;
                rows.next() && (rowCount % ERROR_CHECK_INTERVAL != 0 || !out.checkError());
                rowCount++) {
            writer.write(result.readRow());
        }
        writer.finish();
    }
}
