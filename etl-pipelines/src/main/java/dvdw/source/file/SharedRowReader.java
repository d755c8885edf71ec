package dvdw.source.file;

import dvdw.source.file.export.RowReader;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.time.LocalDate;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads the primary table's rows for another table, so that both agree on which lines are headers or totals. */
record SharedRowReader(RowReader primaryReader, ExtractSchema schema) implements RowReader {
    @Override
    public void readRows(RowSink sink, BooleanSupplier shouldContinue, Consumer<String> warnings) {
        primaryReader.readRows(sink, shouldContinue, warnings);
    }

    @Override
    public LocalDate dayZero() {
        return primaryReader.dayZero();
    }
}
