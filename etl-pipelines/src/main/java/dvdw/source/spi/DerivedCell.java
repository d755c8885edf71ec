package dvdw.source.spi;

import dvdw.model.Column;
import dvdw.source.parse.AbsentCell;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A model column without a source cell of its own: a constant, a composite key, or a second use of a source column.
 *
 * @param sourceIndexes the cells that it is computed from; empty for a constant
 * @param optionalPart the position of a part that is left out if it is empty, or -1
 */
public record DerivedCell(
        Column column,
        List<Integer> sourceIndexes,
        @Nullable String constant,
        int optionalPart) {
    /** A composite key is the list of its parts. As in an SQL foreign key, one empty part makes it null. */
    public @Nullable Object computeValue(@Nullable Object[] cells) {
        if (sourceIndexes.size() <= 1) {
            return sourceIndexes.isEmpty() ? constant : RowSink.getCell(cells, sourceIndexes.getFirst());
        }
        List<Object> parts = new ArrayList<>(sourceIndexes.size());
        for (int index = 0; index < sourceIndexes.size(); index++) {
            Object part = RowSink.getCell(cells, sourceIndexes.get(index));
            if (!isEmpty(part)) {
                parts.add(Objects.requireNonNull(part));
            } else if (index != optionalPart) {
                return part instanceof AbsentCell ? part : null;
            }
        }
        return parts;
    }

    /** Whether {@code cell} is null, absent or blank. */
    public static boolean isEmpty(@Nullable Object cell) {
        return cell == null || cell instanceof AbsentCell || (cell instanceof String text && text.isBlank());
    }
}
