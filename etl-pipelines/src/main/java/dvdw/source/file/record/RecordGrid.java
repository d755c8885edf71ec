package dvdw.source.file.record;

import dvdw.extract.file.Grid;
import dvdw.source.parse.AbsentCell;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A grid whose format declares its column names and its nulls, so it has no titles, totals or null markers. */
public interface RecordGrid extends Grid {
    /**
     * The columns to read. The cells of the others have no value.
     *
     * @param timeIndexes the columns that are parsed as timestamps
     */
    record Projection(List<Integer> indexes, Set<Integer> timeIndexes) {}

    @FunctionalInterface
    interface RecordVisitor {
        /**
         * Accepts a record, and returns whether the scan should continue.
         *
         * @param line the line number or, in a binary format, the record number, from 1
         * @param cells each is text, a fractional {@code BigDecimal}, a {@code RawTimestamp}, absent or null
         */
        boolean acceptRecord(long line, @Nullable Object[] cells);

        default void rejectRecord(long line, String reason) {}
    }

    /** The name of the table or element within its file; empty if the file has no parts. */
    String getName();

    List<String> getColumnNames();

    void scanRecords(Projection projection, RecordVisitor visitor);

    /** The columns that can be read, which excludes nested ones. */
    default List<Integer> listScalarIndexes() {
        return IntStream.range(0, getColumnNames().size()).boxed().toList();
    }

    /** Presents the column names as line 0, then the records as text. */
    @Override
    default void scan(Visitor visitor) {
        if (visitor.row(0, getColumnNames().toArray(String[]::new))) {
            scanRecords(
                    new Projection(listScalarIndexes(), Set.of()),
                    (line, cells) -> visitor.row(
                            line,
                            Arrays.stream(cells)
                                    .map(cell -> cell == null || cell instanceof AbsentCell ? null : cell.toString())
                                    .toArray(String[]::new)));
        }
    }
}
