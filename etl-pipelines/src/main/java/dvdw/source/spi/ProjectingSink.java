package dvdw.source.spi;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Appends the derived cells to the source's cells of each row. */
public final class ProjectingSink implements RowSink {
    private final RowSink delegate;
    private final int sourceWidth;
    private final List<DerivedCell> derivedCells;
    private final @Nullable Object[] row;

    private ProjectingSink(RowSink delegate, int sourceWidth, List<DerivedCell> derivedCells) {
        this.delegate = delegate;
        this.sourceWidth = sourceWidth;
        this.derivedCells = derivedCells;
        this.row = new Object[sourceWidth + derivedCells.size()];
    }

    /** Returns {@code sink} itself if there are no {@code derivedCells}. */
    public static RowSink wrap(RowSink sink, int sourceWidth, List<DerivedCell> derivedCells) {
        return derivedCells.isEmpty() ? sink : new ProjectingSink(sink, sourceWidth, derivedCells);
    }

    @Override
    public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
        int copiedCount = Math.min(cells.length, sourceWidth);
        System.arraycopy(cells, 0, row, 0, copiedCount);
        Arrays.fill(row, copiedCount, sourceWidth, null);
        for (int index = 0; index < derivedCells.size(); index++) {
            row[sourceWidth + index] = derivedCells.get(index).computeValue(cells);
        }
        delegate.acceptRow(line, row, checksum);
    }

    @Override
    public void rejectMalformedRow(long line, String reason) {
        delegate.rejectMalformedRow(line, reason);
    }

    @Override
    public void reportUnusedColumn(String name) {
        delegate.reportUnusedColumn(name);
    }

    @Override
    public void reportTruncation() {
        delegate.reportTruncation();
    }
}
