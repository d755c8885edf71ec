package dvdw.api.load;

import dvdw.source.parse.AbsentCell;
import dvdw.source.spi.Extract;
import dvdw.source.spi.RowSink;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first {@link SourcePreview#SAMPLE_SIZE} rows of an extract. */
final class RowSample implements RowSink {
    /** Readers have no way to stop early, because a load never does. */
    private static final class SampleLimitReached extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private final List<String> rowErrors = new ArrayList<>();
    private final List<String> unusedColumns = new ArrayList<>();

    static RowSample read(Extract extract) {
        var sample = new RowSample();
        try {
            extract.read(sample);
            return sample;
        } catch (SampleLimitReached e) {
            return sample;
        }
    }

    /** The column's cells as text, or as a list for a composite key, without the null and absent ones. */
    List<Object> listValues(int columnIndex) {
        List<Object> values = new ArrayList<>();
        for (@Nullable Object[] cells : rows) {
            Object cell = RowSink.getCell(cells, columnIndex);
            if (cell != null && !(cell instanceof AbsentCell)) {
                values.add(cell instanceof List ? cell : cell.toString());
            }
        }
        return values;
    }

    List<String> getRowErrors() {
        return rowErrors;
    }

    List<String> getUnusedColumns() {
        return unusedColumns;
    }

    @Override
    public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
        rows.add(cells.clone());
        stopIfFull();
    }

    @Override
    public void rejectMalformedRow(long line, String reason) {
        rowErrors.add("line " + line + " " + reason);
        stopIfFull();
    }

    @Override
    public void reportUnusedColumn(String name) {
        unusedColumns.add(name);
    }

    private void stopIfFull() {
        if (rows.size() + rowErrors.size() == SourcePreview.SAMPLE_SIZE) {
            throw new SampleLimitReached();
        }
    }
}
