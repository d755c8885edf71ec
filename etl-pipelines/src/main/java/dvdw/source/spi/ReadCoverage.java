package dvdw.source.spi;

import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How much of a table an extract has read, which determines whether a missing row was deleted. */
public sealed interface ReadCoverage {
    /** The scope that was read completely, if any. */
    default Optional<String> findCompleteScope() {
        return switch (this) {
            case FullScan fullScan -> Optional.of(fullScan.scope());
            case ChecksumRanges ranges -> Optional.of(ranges.scope());
            case Partial _, UpToCursor _ -> Optional.empty();
        };
    }

    /** A subset of the rows: a missing row implies nothing. */
    record Partial() implements ReadCoverage {}

    /** The changes up to {@code cursor}, from which the next load continues. */
    record UpToCursor(String cursor) implements ReadCoverage {}

    /**
     * Every row: a missing row was deleted in the source.
     *
     * @param scope identifies what was read, such as the query. Rows that a new scope excludes were not deleted.
     */
    record FullScan(String scope) implements ReadCoverage {}

    /**
     * Every row that differs from the last load, as verified by checksums over key ranges or hash buckets.
     *
     * @param changedChecksums the new checksum of each range that differs
     * @param rereadRanges the ranges that were read completely: a row that is missing from them was deleted
     * @param isInitial no checksums were stored, so the whole table was read
     */
    record ChecksumRanges(
            String scope,
            Partitioning partitioning,
            Map<Long, RangeChecksum> changedChecksums,
            Set<Long> rereadRanges,
            boolean isInitial)
            implements ReadCoverage {}
}
