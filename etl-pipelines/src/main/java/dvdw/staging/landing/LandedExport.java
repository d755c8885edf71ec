package dvdw.staging.landing;

import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.ReadCoverage;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One state of one table, as landed: a file with its numbered parts, or one read of a database or an API.
 *
 * @param name the name of its last part, for messages
 * @param asOf the load request's as-of, if it applies to this export
 * @param firstExportId the first export with the same content, if only the settings have changed since
 * @param newestEvents its newest event times, newest first
 * @param keyRange its keys as an {@code int8multirange}, if they are known to be contiguous
 * @param isStagedWithoutDuplicates all its rows were copied directly to the change log, and no key is duplicated
 */
public record LandedExport(
        List<Integer> extractIds,
        String name,
        ExportLabel label,
        Optional<Instant> asOf,
        Optional<Integer> firstExportId,
        long rowCount,
        List<Instant> newestEvents,
        Optional<String> keyRange,
        ReadCoverage coverage,
        boolean isStagedWithoutDuplicates,
        boolean hasSnapshotSetting,
        boolean hasRejectWithoutKey,
        boolean isDirect) {
    /** Its id in {@code etl.export}. */
    public int id() {
        return extractIds.getLast();
    }

    /** This export after some of its rows were discarded, so that a missing row implies nothing. */
    public LandedExport toPartial() {
        return new LandedExport(
                extractIds,
                name,
                label,
                asOf,
                firstExportId,
                rowCount,
                newestEvents,
                Optional.empty(),
                new ReadCoverage.Partial(),
                isStagedWithoutDuplicates,
                true,
                hasRejectWithoutKey,
                isDirect);
    }

    public boolean isDated() {
        return asOf.isPresent() || label.time().isPresent();
    }

    /** A rejected row without a valid key could be any row. In a database, its key is not that of a staged row. */
    public boolean isComplete() {
        return coverage instanceof ReadCoverage.ChecksumRanges
                || (coverage instanceof ReadCoverage.FullScan && !hasRejectWithoutKey);
    }
}
