package dvdw.source.file.grid;

import dvdw.model.Column;
import dvdw.source.config.SharedSource;
import dvdw.source.file.export.RowReader;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the extracted columns of a {@link RecordGrid}. Every record is a data row, and no text is a null marker. */
public record RecordRowReader(RecordGrid grid, ExtractSchema schema) implements RowReader {
    @Override
    public void readRows(RowSink sink, BooleanSupplier shouldContinue, Consumer<String> warnings) {
        grid.scanRecords(createProjection(), new RecordGrid.RecordVisitor() {
            @Override
            public boolean acceptRecord(long line, @Nullable Object[] cells) {
                sink.acceptRow(line, cells, null);
                return shouldContinue.getAsBoolean();
            }

            @Override
            public void rejectRecord(long line, String reason) {
                sink.rejectMalformedRow(line, reason);
            }
        });
    }

    private RecordGrid.Projection createProjection() {
        List<Column> columns = Stream.concat(
                        schema.table().columns().stream(), Stream.of(SharedSource.ROW_KEY, SharedSource.ITEM))
                .toList();
        return new RecordGrid.Projection(
                Stream.concat(streamSourceIndexes(columns.stream()), schema.listAuxiliaryIndexes().stream())
                        .filter(index -> index < schema.getSourceWidth())
                        .distinct()
                        .sorted()
                        .toList(),
                streamSourceIndexes(
                                columns.stream().filter(column -> column.type().isTime()))
                        .collect(Collectors.toSet()));
    }

    private Stream<Integer> streamSourceIndexes(Stream<Column> columns) {
        return columns.map(schema::listSourceIndexes).flatMap(List::stream);
    }
}
