package dvdw.source.file.export;

import dvdw.extract.file.Grid;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.time.LocalDate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads the rows of one table from a file or a sheet, any number of times. */
public interface RowReader {
    ExtractSchema schema();

    /** Sends rows to {@code sink} while {@code shouldContinue} returns true, and reports skipped rows as warnings. */
    void readRows(RowSink sink, BooleanSupplier shouldContinue, Consumer<String> warnings);

    /** The epoch of serial dates. */
    default LocalDate dayZero() {
        return Grid.DEFAULT_DAY_ZERO;
    }
}
