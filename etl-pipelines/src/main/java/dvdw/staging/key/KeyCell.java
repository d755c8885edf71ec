package dvdw.staging.key;

import org.jspecify.annotations.Nullable;

/** A key cell after the key map. It prints as the source wrote it, for the error log. */
public sealed interface KeyCell {
    /** A key with its id, which is null for a placeholder such as {@code N/A}. */
    record Resolved(@Nullable Long id, Object rawValue) implements KeyCell {
        @Override
        public String toString() {
            return rawValue.toString();
        }
    }

    /** A key that rejects its row, with the predicate of the error message. */
    record Invalid(String problem, Object rawValue) implements KeyCell {
        @Override
        public String toString() {
            return rawValue.toString();
        }
    }
}
