package dvdw.source.spi;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** The state that published batches have stored for one source, for incremental extraction. Empty by default. */
public interface SourceState {
    SourceState NONE = new SourceState() {};

    default boolean hasLoaded(SourceTable table) {
        return false;
    }

    /** The cursor from which a change feed continues. */
    default Optional<String> findCursor(SourceTable table) {
        return Optional.empty();
    }

    /** The watermark minus the overlap, for {@code column}: the update timestamp or the event time. */
    default Optional<Instant> findLowerBound(SourceTable table, Column column) {
        return Optional.empty();
    }

    /** The checksums of the last read, by range; empty if that read had another {@code scope} or {@code partitioning}. */
    default Optional<Map<Long, RangeChecksum>> findChecksums(
            SourceTable table, String scope, Partitioning partitioning) {
        return Optional.empty();
    }

    /** The contribution to those checksums, by range, of the staged rows whose keys the current read has landed. */
    default Map<Long, RangeChecksum> fetchStagedChecksums(SourceTable table, Partitioning partitioning) {
        return Map.of();
    }
}
