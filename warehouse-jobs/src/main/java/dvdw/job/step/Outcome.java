package dvdw.job.step;

import org.jspecify.annotations.Nullable;

/** The row counts of a step; null for a count that does not apply. */
public record Outcome(
        @Nullable Long rowsIn,
        @Nullable Long rowsOut,
        @Nullable Long rowsRejected) {
    public static final Outcome DONE = new Outcome(null, null, null);

    public static Outcome ofRowsWritten(long rowCount) {
        return new Outcome(null, rowCount, null);
    }
}
