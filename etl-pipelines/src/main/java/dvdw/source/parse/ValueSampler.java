package dvdw.source.parse;

import dvdw.model.Column;
import java.util.function.BiPredicate;

/** A separate pass over an extract's values, from which their format is inferred. */
@FunctionalInterface
public interface ValueSampler {
    /** For a source that can be read only once. */
    ValueSampler NONE = _ -> {};

    /** Passes each value and its column's type to {@code visitor}, until that returns false. */
    void sampleValues(BiPredicate<Column.Type, String> visitor);
}
