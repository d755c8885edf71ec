package dvdw.staging.landing;

import dvdw.metadata.Batch;
import dvdw.model.SourceTable;
import dvdw.source.spi.BackfillInterval;
import dvdw.staging.key.KeyMap;
import dvdw.warehouse.Warehouse;
import java.time.Instant;
import java.util.Optional;
import java.util.function.IntConsumer;

/**
 * The parameters with which one source's tables are landed.
 *
 * @param asOf the export time that the load request gives
 * @param workerCount the maximum number of splits of one table that are read in parallel
 * @param progressListener receives a row count every few thousand rows, and may throw to cancel the read
 */
public record LandingContext(
        Warehouse warehouse,
        Batch batch,
        KeyMap keyMap,
        SourceDescriptor source,
        Optional<Instant> asOf,
        Optional<BackfillInterval> interval,
        int workerCount,
        IntConsumer progressListener) {
    /** The interval applies only to tables with an event time. */
    Optional<BackfillInterval> findInterval(SourceTable table) {
        return interval.filter(_ -> table.findEventTime().isPresent());
    }
}
