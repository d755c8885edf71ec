package dvdw.api.export;

import com.opencsv.CSVWriterBuilder;
import com.opencsv.ICSVWriter;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes CSV. Text that a spreadsheet would evaluate as a formula is prefixed with an apostrophe. */
public final class CsvRowWriter implements RowWriter {
    private final ICSVWriter csv;
    private final PrintWriter out;

    public CsvRowWriter(PrintWriter out, List<String> columns) {
        this.out = out;
        this.csv = new CSVWriterBuilder(out).build();
        write(columns);
    }

    @Override
    public void write(List<? extends @Nullable Object> row) {
        csv.writeNext(row.stream().map(CsvRowWriter::formatCell).toArray(String[]::new), false);
    }

    @Override
    public void finish() {
        out.flush();
    }

    private static String formatCell(@Nullable Object value) {
        String text = RowWriter.formatValue(value);
        boolean isFormula = !(value instanceof Number) && !text.isEmpty() && "=+-@\t\r".indexOf(text.charAt(0)) >= 0;
        return isFormula ? "'" + text : text;
    }
}
