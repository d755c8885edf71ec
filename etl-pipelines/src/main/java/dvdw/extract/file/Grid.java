package dvdw.extract.file;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The rows of a file or a sheet as saved, including titles and totals. It can be scanned any number of times. */
public interface Grid {
    /** The epoch of the serial dates of most spreadsheets. */
    LocalDate DEFAULT_DAY_ZERO = LocalDate.of(1899, 12, 30);

    @FunctionalInterface
    interface Visitor {
        /**
         * Accepts a row, and returns whether the scan should continue.
         *
         * @param line the line number, from 1
         * @param cells may be retained or modified
         */
        boolean row(long line, @Nullable String[] cells);

        default void malformed(long line, String reason) {}
    }

    void scan(Visitor visitor);

    /** Whether cells are separated by delimiters, so that an extra or missing one shifts the following cells. */
    default boolean isDelimited() {
        return false;
    }

    /** The epoch of serial dates, which are numbers of days. */
    default LocalDate dayZero() {
        return DEFAULT_DAY_ZERO;
    }
}
