package dvdw.api.status;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The duration and row counts of a step. A count is null if it does not apply to the step. */
public record StepMetrics(
        Duration duration,
        @Nullable Long rowsIn,
        @Nullable Long rowsOut,
        @Nullable Long rowsRejected) {
    public boolean hasRejectedRows() {
        return rowsRejected != null && rowsRejected > 0;
    }
}
