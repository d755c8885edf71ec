package dvdw.source.file.parquet;

import dvdw.source.config.ColumnMatcher;
import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.export.ExportFile;
import dvdw.source.file.record.RecordFile;
import dvdw.source.file.record.RecordGrid;
import dvdw.source.file.record.TableCriteria;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A Parquet file, which contains one table. The projected columns of one row group are in memory at a time. */
public final class ParquetFile implements RecordFile, RecordGrid {
    private final ExportFile file;
    private final long maxRowGroupBytes;
    private final List<Type> fields;

    public ParquetFile(ExportFile file) {
        this(file, Runtime.getRuntime().maxMemory() / 4);
    }

    ParquetFile(ExportFile file, long maxRowGroupBytes) {
        this.file = file;
        this.maxRowGroupBytes = maxRowGroupBytes;
        this.fields = decode(() -> {
            try (ParquetFileReader reader = openReader(new PageDecompressors(file.name(), maxRowGroupBytes))) {
                return reader.getFileMetaData().getSchema().getFields();
            }
        });
    }

    @Override
    public List<RecordGrid> listGrids() {
        return List.of(this);
    }

    @Override
    public List<RecordGrid> findGrids(TableCriteria table) {
        return table.matchesFile() ? listGrids() : List.of();
    }

    @Override
    public String getName() {
        return "";
    }

    @Override
    public List<String> getColumnNames() {
        return fields.stream().map(Type::getName).toList();
    }

    @Override
    public List<Integer> listScalarIndexes() {
        return IntStream.range(0, fields.size())
                .filter(index ->
                        fields.get(index).isPrimitive() && !fields.get(index).isRepetition(Type.Repetition.REPEATED))
                .boxed()
                .toList();
    }

    @Override
    public void scanRecords(Projection projection, RecordVisitor visitor) {
        MessageType schema = projectSchema(projection.indexes());
        PageDecompressors codecs = new PageDecompressors(file.name(), maxRowGroupBytes);
        try (ParquetFileReader reader = decode(() -> openReader(codecs))) {
            reader.getRowGroups().forEach(rowGroup -> requireSizeWithinLimit(rowGroup, schema));
            reader.setRequestedSchema(schema);
            ParquetCursor cursor = new ParquetCursor(reader, codecs, schema, projection.indexes(), fields.size());
            Callable<@Nullable Object[]> readRow = cursor::readRow;
            long rowCount = reader.getRecordCount();
            for (long rowNumber = 1; rowNumber <= rowCount; rowNumber++) {
                if (!visitor.acceptRecord(rowNumber, decode(readRow))) {
                    return;
                }
            }
        } catch (IOException e) {
            throw file.createReadError(e);
        }
    }

    private MessageType projectSchema(List<Integer> indexes) {
        List<Integer> scalarIndexes = listScalarIndexes();
        List<String> nestedNames = indexes.stream()
                .filter(index -> !scalarIndexes.contains(index))
                .map(index -> fields.get(index).getName())
                .toList();
        if (!nestedNames.isEmpty()) {
            throw Failure.refused(file.name() + " has a list, a map or a struct as its "
                    + ColumnMatcher.formatList(nestedNames) + ". Export it with one value per column.");
        }
        return new MessageType("projection", indexes.stream().map(fields::get).toList());
    }

    private void requireSizeWithinLimit(BlockMetaData rowGroup, MessageType schema) {
        long byteCount = rowGroup.getColumns().stream()
                .filter(column -> schema.containsPath(column.getPath().toArray()))
                .mapToLong(ColumnChunkMetaData::getTotalSize)
                .sum();
        if (byteCount > maxRowGroupBytes) {
            throw Failure.refused(file.name() + " has a row group of " + byteCount / InputSizeLimits.MEGABYTE
                    + " MB in the extracted columns. The limit is a quarter of the heap, "
                    + maxRowGroupBytes / InputSizeLimits.MEGABYTE
                    + " MB. Export it with smaller row groups, such as 100,000 rows, or raise -Xmx in JAVA_OPTS.");
        }
    }

    private ParquetFileReader openReader(PageDecompressors codecs) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file.path()),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .withCodecFactory(codecs)
                        .usePageChecksumVerification(true)
                        .build());
    }

    /** The library reports damage with many unchecked types, and its messages may quote values. */
    private <T> T decode(Callable<T> action) {
        try {
            return action.call();
        } catch (Failure e) {
            throw e;
        } catch (Exception e) {
            throw Files.isReadable(file.path())
                    ? Failure.refused(file.name() + " is not a Parquet file, or is truncated, damaged or encrypted."
                            + " Export it again, or remove it from the export.")
                    : file.createReadError(e);
        }
    }
}
