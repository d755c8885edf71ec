package dvdw.simulator.scenario;

import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SourceRecord;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row with one value mistyped.
 *
 * @param isReadable whether {@code corruptedText} still parses to the original value; if not, a load rejects the row
 */
public record CorruptedRecord(SourceRecord original, String column, String corruptedText, boolean isReadable)
        implements SourceRecord {
    /** The row that a correct parser recovers from {@code row}; null if it is unreadable. */
    public static @Nullable SourceRecord recoverOriginal(SourceRecord row) {
        if (row instanceof CorruptedRecord corrupted) {
            return corrupted.isReadable() ? recoverOriginal(corrupted.original()) : null;
        }
        return row;
    }

    @Override
    public SakilaTable table() {
        return original.table();
    }

    @Override
    public int id() {
        return original.id();
    }

    @Override
    public long updatedAt() {
        return original.updatedAt();
    }

    @Override
    public List<@Nullable Object> getValues() {
        List<@Nullable Object> values = new ArrayList<>(original.getValues());
        values.set(table().getColumns().indexOf(column), corruptedText);
        return values;
    }
}
