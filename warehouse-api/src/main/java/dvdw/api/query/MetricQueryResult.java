package dvdw.api.query;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A metric's rows.
 *
 * @param snapshotDay the day at whose end a point-in-time metric was evaluated; empty for a metric of a period
 * @param warnings why there are no rows, or why they may mislead
 * @param exclusions what the metric leaves out; present only if there are no rows
 */
public record MetricQueryResult(
        List<String> columns,
        List<List<@Nullable Object>> rows,
        Optional<LocalDate> snapshotDay,
        List<String> warnings,
        Optional<String> exclusions) {}
