package dvdw.source.file.excel;

import dvdw.extract.file.Grid;
import dvdw.source.file.export.ExportFile;
import dvdw.warehouse.Failure;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A sheet's merged ranges that span rows. A workbook stores such a range's value only in its top left cell. Only the
 * first column is filled down: a caption that is merged across the table must not become a value of every column.
 */
final class MergedCells {
    private static final int MAX_RANGES = 2_000_000;
    private static final int ROW_BITS = 24;
    private static final long ROW_MASK = (1L << ROW_BITS) - 1;

    /** Each range as column index, first line and last line in one long. Sorted. */
    private final long[] packedRanges;

    private MergedCells(long[] packedRanges) {
        this.packedRanges = packedRanges;
    }

    static final class Builder {
        private final ExportFile file;
        private final LongStream.Builder packedRanges = LongStream.builder();
        private int rangeCount;

        Builder(ExportFile file) {
            this.file = file;
        }

        /** Columns count from 0, and lines from 1. */
        void addRange(int columnIndex, int firstLine, int lastLine) {
            if (lastLine <= firstLine) {
                return;
            }
            if (++rangeCount > MAX_RANGES) {
                throw Failure.refused(file.name() + " has a sheet with over " + MAX_RANGES
                        + " merged ranges. Export it without merged cells.");
            }
            packedRanges.add(packRange(columnIndex, firstLine, lastLine));
        }

        MergedCells build() {
            long[] ranges = packedRanges.build().toArray();
            Arrays.sort(ranges);
            return new MergedCells(ranges);
        }
    }

    private static long packRange(long columnIndex, long firstLine, long lastLine) {
        return (columnIndex << ROW_BITS | firstLine) << ROW_BITS | lastLine;
    }

    private boolean areMerged(int columnIndex, long upperLine, long lowerLine) {
        // Ranges do not overlap, so only the last one that starts at or above upperLine can contain it.
        int index = Arrays.binarySearch(packedRanges, packRange(columnIndex, upperLine, ROW_MASK));
        int candidate = index >= 0 ? index : -index - 2;
        return candidate >= 0
                && packedRanges[candidate] >>> (2 * ROW_BITS) == columnIndex
                && (packedRanges[candidate] & ROW_MASK) >= lowerLine;
    }

    /**
     * Wraps {@code visitor} so that an empty cell gets the value of the cell above it, if the two are merged.
     *
     * @param mergedCells called only for an empty cell below a value, so a sheet without one is not searched
     */
    static Grid.Visitor fillDown(Grid.Visitor visitor, Supplier<MergedCells> mergedCells) {
        return new Grid.Visitor() {
            private @Nullable String[] previousCells = {};
            private long previousLine;

            @Override
            public boolean row(long line, @Nullable String[] cells) {
                // Filling a row that has no value of its own would only duplicate the previous row.
                if (!hasValue(cells)) {
                    return visitor.row(line, cells);
                }
                @Nullable String[] filled = cells;
                for (int index = previousCells.length - 1; index >= 0; index--) {
                    if ((index >= cells.length || isEmpty(cells[index]))
                            && !isEmpty(previousCells[index])
                            && mergedCells.get().areMerged(index, previousLine, line)) {
                        filled = index < filled.length ? filled : Arrays.copyOf(filled, index + 1);
                        filled[index] = previousCells[index];
                    }
                }
                previousCells = filled.clone();
                previousLine = line;
                return visitor.row(line, filled);
            }
        };
    }

    private static boolean hasValue(@Nullable String[] cells) {
        for (String cell : cells) {
            if (!isEmpty(cell)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isEmpty(@Nullable String cell) {
        return cell == null || cell.isEmpty();
    }
}
