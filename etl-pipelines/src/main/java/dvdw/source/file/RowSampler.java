package dvdw.source.file;

import dvdw.model.Column;
import dvdw.source.file.export.RowReader;
import dvdw.source.parse.ValueSampler;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Samples an extract's values by reading its rows in a separate pass. */
record RowSampler(RowReader reader) implements ValueSampler {
    @Override
    public void sampleValues(BiPredicate<Column.Type, String> visitor) {
        SamplingSink sink = new SamplingSink(reader.schema(), visitor);
        reader.readRows(sink, () -> sink.shouldContinue, _ -> {});
    }

    private static final class SamplingSink implements RowSink {
        private final BiPredicate<Column.Type, String> visitor;
        private final List<Column> columns;
        private final int[] cellIndexes;
        private boolean shouldContinue = true;

        SamplingSink(ExtractSchema schema, BiPredicate<Column.Type, String> visitor) {
            this.visitor = visitor;
            this.columns = schema.table().columns();
            this.cellIndexes =
                    columns.stream().mapToInt(schema::findSourceIndex).toArray();
        }

        @Override
        public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
            for (int index = 0; index < cellIndexes.length && shouldContinue; index++) {
                if (RowSink.getCell(cells, cellIndexes[index]) instanceof String text) {
                    shouldContinue = visitor.test(columns.get(index).type(), text);
                }
            }
        }

        @Override
        public void rejectMalformedRow(long line, String reason) {}
    }
}
