package dvdw.source.jdbc;

import dvdw.source.spi.Partitioning;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.ReadCoverage;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Sums the row hashes of a full scan by range. Thread-safe. */
final class RangeChecksumAccumulator {
    /** The checksums of sparser keys would exhaust the heap, so such a table is always read completely. */
    static final int MAX_RANGES = 250_000;

    private final Map<Long, RangeChecksum> checksums = new ConcurrentHashMap<>();
    private final Partitioning partitioning;

    RangeChecksumAccumulator(Partitioning partitioning) {
        this.partitioning = partitioning;
    }

    void add(long key, long hash) {
        if (checksums.size() <= MAX_RANGES) {
            checksums.merge(partitioning.computeRange(key, hash), new RangeChecksum(1, hash), RangeChecksum::plus);
        }
    }

    ReadCoverage getCoverage(String scope) {
        return checksums.size() > MAX_RANGES
                ? new ReadCoverage.FullScan(scope)
                : new ReadCoverage.ChecksumRanges(scope, partitioning, checksums, checksums.keySet(), true);
    }
}
