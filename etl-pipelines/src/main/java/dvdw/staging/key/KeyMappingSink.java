package dvdw.staging.key;

import dvdw.model.Column;
import dvdw.source.parse.KeyParser;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RowSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Maps the keys of a split's rows. Rows with plain integer keys pass through. From any other row on, a chunk of rows
 * is buffered, which is both the sample that shows whether a column is text and the unit of a key map lookup.
 */
public final class KeyMappingSink implements RowSink {
    private static final int MAX_BUFFERED_ROWS = 4096;
    private static final int MAX_BUFFERED_CHARACTERS = 1 << 20;

    private final RowSink target;
    private final int width;
    private final KeyColumn[] keyColumns;
    private final List<@Nullable Object[]> rows = new ArrayList<>();
    private final long[] lines = new long[MAX_BUFFERED_ROWS];
    private final @Nullable Long[] checksums = new Long[MAX_BUFFERED_ROWS];
    private long characterCount;

    public KeyMappingSink(KeyMap keyMap, String sourceName, boolean isFromFile, ExtractSchema schema, RowSink target) {
        this.target = target;
        this.width = schema.header().size();
        var parser = new KeyParser(schema.valueParser(), isFromFile);
        this.keyColumns = schema.table().columns().stream()
                .filter(column -> column.type() == Column.Type.ID && schema.indexOf(column) >= 0)
                .map(column -> new KeyColumn(keyMap, keyMap.getDomain(sourceName, column), schema, parser, column))
                .toArray(KeyColumn[]::new);
    }

    @Override
    public void acceptRow(long line, @Nullable Object[] cells, @Nullable Long checksum) {
        if (rows.isEmpty() && hasOnlyPlainKeys(cells)) {
            target.acceptRow(line, cells, checksum);
            return;
        }
        lines[rows.size()] = line;
        checksums[rows.size()] = checksum;
        rows.add(Arrays.copyOf(cells, Math.max(cells.length, width), Object[].class));
        for (Object cell : cells) {
            characterCount += cell instanceof String text ? text.length() + 1 : 1;
        }
        if (rows.size() == MAX_BUFFERED_ROWS || characterCount > MAX_BUFFERED_CHARACTERS) {
            flush();
        }
    }

    /** Maps and forwards the buffered rows. Call it after the last row. */
    public void flush() {
        for (KeyColumn column : keyColumns) {
            column.mapRows(rows);
        }
        for (int index = 0; index < rows.size(); index++) {
            target.acceptRow(lines[index], rows.get(index), checksums[index]);
        }
        rows.clear();
        characterCount = 0;
    }

    private boolean hasOnlyPlainKeys(@Nullable Object[] cells) {
        for (KeyColumn column : keyColumns) {
            if (!column.isPlain(cells)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public void rejectMalformedRow(long line, String reason) {
        target.rejectMalformedRow(line, reason);
    }

    @Override
    public void reportUnusedColumn(String name) {
        target.reportUnusedColumn(name);
    }

    @Override
    public void reportTruncation() {
        target.reportTruncation();
    }
}
