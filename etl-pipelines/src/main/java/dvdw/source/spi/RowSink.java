package dvdw.source.spi;

import org.jspecify.annotations.Nullable;

/** Receives an extract's rows as unparsed cells, at the indexes that its {@link ExtractSchema} describes. */
public interface RowSink {
    /**
     * The {@code cells} array may be reused after the call, and may be shorter than the header.
     *
     * @param checksum the hash that a source database computed for the row
     */
    void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum);

    /** Null if {@code index} is out of bounds. */
    static <T> @Nullable T getCell(@Nullable T[] cells, int index) {
        return index >= 0 && index < cells.length ? cells[index] : null;
    }

    /** A row that cannot be split into cells. Its text is not stored, because it may contain secret columns. */
    void rejectMalformedRow(long line, String reason);

    /** Reports a column that is not extracted, if the schema could not know it in advance. */
    default void reportUnusedColumn(String name) {}

    /** The rows end at the line where a spreadsheet truncates a longer file. */
    default void reportTruncation() {}
}
