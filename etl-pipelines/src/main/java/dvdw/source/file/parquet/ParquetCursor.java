package dvdw.source.file.parquet;

import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnReadStore;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** Assembles rows from the column chunks of successive row groups. */
final class ParquetCursor {
    private final ParquetFileReader reader;
    private final PageDecompressors codecs;
    private final MessageType schema;
    private final List<Integer> cellIndexes;
    private final int width;
    private final List<ValueDecoder> decoders;
    private List<ColumnReader> columns = List.of();
    private long remainingRowCount;

    /** @param cellIndexes the index in a row of each column of {@code schema} */
    ParquetCursor(
            ParquetFileReader reader,
            PageDecompressors codecs,
            MessageType schema,
            List<Integer> cellIndexes,
            int width) {
        this.reader = reader;
        this.codecs = codecs;
        this.schema = schema;
        this.cellIndexes = cellIndexes;
        this.width = width;
        this.decoders = schema.getFields().stream()
                .map(field -> ValueDecoder.of(field.asPrimitiveType()))
                .toList();
    }

    @Nullable
    Object[] readRow() throws IOException {
        if (remainingRowCount == 0) {
            readRowGroup();
        }
        remainingRowCount--;
        @Nullable Object[] cells = new Object[width];
        for (int index = 0; index < columns.size(); index++) {
            ColumnReader column = columns.get(index);
            if (column.getCurrentDefinitionLevel() == column.getDescriptor().getMaxDefinitionLevel()) {
                cells[cellIndexes.get(index)] = decoders.get(index).decodeValue(column);
            }
            column.consume();
        }
        return cells;
    }

    private void readRowGroup() throws IOException {
        // Releases the previous row group before the next is allocated.
        columns = List.of();
        codecs.release();
        PageReadStore pages = reader.readNextRowGroup();
        ColumnReadStore store = new ColumnReadStoreImpl(
                pages,
                new DummyRecordConverter(schema).getRootConverter(),
                schema,
                reader.getFileMetaData().getCreatedBy());
        columns = schema.getColumns().stream().map(store::getColumnReader).toList();
        remainingRowCount = pages.getRowCount();
    }
}
