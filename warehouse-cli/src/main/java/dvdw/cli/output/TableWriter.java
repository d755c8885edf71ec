package dvdw.cli.output;

import dvdw.api.export.RowWriter;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;

/** Writes aligned columns for a terminal. It buffers at most {@code maxRows} rows. */
final class TableWriter implements RowWriter {
    private final PrintWriter out;
    private final int maxRows;
    private final List<List<String>> lines = new ArrayList<>();
    private final boolean[] isNumeric;
    private long rowCount;

    TableWriter(PrintWriter out, List<String> columns, int maxRows) {
        this.out = out;
        this.maxRows = maxRows;
        this.isNumeric = new boolean[columns.size()];
        lines.add(columns.stream().map(TableWriter::replaceControlCharacters).toList());
    }

    @Override
    public void write(List<? extends @Nullable Object> row) {
        if (++rowCount <= maxRows) {
            List<String> cells = new ArrayList<>();
            for (Object value : row) {
                isNumeric[cells.size()] |= value instanceof Number;
                cells.add(replaceControlCharacters(RowWriter.formatValue(value)));
            }
            lines.add(cells);
        }
    }

    @Override
    public void finish() {
        int[] widths = IntStream.range(0, isNumeric.length)
                .map(columnIndex -> lines.stream()
                        .mapToInt(line -> measureWidth(line.get(columnIndex)))
                        .max()
                        .orElse(0))
                .toArray();
        lines.add(1, IntStream.of(widths).mapToObj("-"::repeat).toList());
        for (List<String> cells : lines) {
            var line = new StringBuilder();
            for (int columnIndex = 0; columnIndex < widths.length; columnIndex++) {
                String cell = cells.get(columnIndex);
                String padding = " ".repeat(widths[columnIndex] - measureWidth(cell));
                line.append(isNumeric[columnIndex] ? padding + cell : cell + padding)
                        .append("  ");
            }
            out.println(line.toString().stripTrailing());
        }
        if (rowCount > maxRows) {
            out.println("The first " + maxRows + " of " + rowCount + " rows. For all, add --format csv.");
        } else if (rowCount == 0) {
            out.println("No rows.");
        }
    }

    /** Source text must not be able to inject a line break or a terminal escape sequence. */
    private static String replaceControlCharacters(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }

    /** A CJK character is two terminal cells wide. An at sign would start picocli's markup. */
    private static int measureWidth(String text) {
        return Ansi.OFF.text(text.replace('@', 'a')).getCJKAdjustedLength();
    }
}
