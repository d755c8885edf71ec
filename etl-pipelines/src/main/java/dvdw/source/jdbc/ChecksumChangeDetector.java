package dvdw.source.jdbc;

import static java.util.stream.Collectors.toSet;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.SourceState;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Finds every row that differs from the last load, with only read access to the source.
 *
 * <p>A watermark finds most changes, but cannot prove that it found all. So the source also sums its row hashes by key
 * range or hash bucket. A range with an unchanged checksum is skipped. If the rows past the watermark account for the difference, only
 * those are read. Any other range has a late commit, a wrong or missing update timestamp, or a delete, and is read
 * completely.
 */
final class ChecksumChangeDetector {
    private final SourceRelation relation;
    private final Partitioner partitioner;
    private final SourceState state;
    private final Map<Long, RangeChecksum> changedChecksums;
    /** For each changed range that existed before: its checksum if only the recent rows had changed. */
    private final NavigableMap<Long, RangeChecksum> expectedChecksums = new TreeMap<>();

    private long recentRowCount;

    private ChecksumChangeDetector(
            SourceRelation relation,
            Partitioner partitioner,
            SourceState state,
            Map<Long, RangeChecksum> changedChecksums) {
        this.relation = relation;
        this.partitioner = partitioner;
        this.state = state;
        this.changedChecksums = changedChecksums;
    }

    /** Compares the source's checksums with {@code previous}. Empty if the table has too many ranges. */
    static Optional<ChecksumChangeDetector> compare(
            SourceRelation relation,
            Partitioner partitioner,
            SourceState state,
            Map<Long, RangeChecksum> previous,
            Connection source)
            throws SQLException {
        Map<Long, RangeChecksum> current = relation.dialect()
                .runChecksumQuery(source, connection -> fetchRangeChecksums(relation, partitioner, connection));
        if (current.size() > RangeChecksumAccumulator.MAX_RANGES) {
            return Optional.empty();
        }
        previous.keySet().forEach(range -> current.putIfAbsent(range, RangeChecksum.EMPTY));
        current.entrySet().removeIf(range -> range.getValue().equals(previous.get(range.getKey())));

        var detector = new ChecksumChangeDetector(relation, partitioner, state, current);
        detector.expectedChecksums.putAll(previous);
        detector.expectedChecksums
                .keySet()
                .removeIf(range -> range == RangeChecksum.NO_KEY || !current.containsKey(range));
        return Optional.of(detector);
    }

    private static Map<Long, RangeChecksum> fetchRangeChecksums(
            SourceRelation relation, Partitioner partitioner, Connection source) throws SQLException {
        Map<Long, RangeChecksum> checksums = new HashMap<>();
        try (var statement = source.createStatement();
                var rows = statement.executeQuery("select " + partitioner.buildRange()
                        + ", count(*), sum(" + partitioner.buildRowHash() + ") from " + relation.from()
                        + " group by 1 limit " + (RangeChecksumAccumulator.MAX_RANGES + 1))) {
            while (rows.next()) {
                long sum = rows.getBigDecimal(3).toBigInteger().longValue();
                checksums.put(rows.getLong(1), new RangeChecksum(rows.getLong(2), sum));
            }
        }
        return checksums;
    }

    /** A filter for the rows to read first, each of which must be passed to {@link #addRecentRow}. */
    Optional<String> buildRecentRowFilter() {
        return buildWatermarkFilter()
                .flatMap(isRecent -> buildRangeFilter(expectedChecksums.navigableKeySet())
                        .map(ranges -> ranges + " and " + isRecent));
    }

    /** In its range's expected checksum, a recent row replaces the staged row with its key. */
    void addRecentRow(long rowKey, long hash) {
        expectedChecksums.merge(
                partitioner.getPartitioning().computeRange(rowKey, hash),
                new RangeChecksum(1, hash),
                RangeChecksum::plus);
        recentRowCount++;
    }

    long getRecentRowCount() {
        return recentRowCount;
    }

    private void subtractStagedRows() {
        if (recentRowCount > 0) {
            state.fetchStagedChecksums(relation.getTable(), partitioner.getPartitioning())
                    .forEach((range, staged) -> expectedChecksums.merge(range, staged, RangeChecksum::minus));
        }
    }

    /** Call once, after all recent rows have landed. Returns the changed ranges, and those that must be read completely. */
    ReadCoverage.ChecksumRanges getCoverage() {
        subtractStagedRows();
        Set<Long> mismatchedRanges = changedChecksums.keySet().stream()
                .filter(range -> !Objects.equals(changedChecksums.get(range), expectedChecksums.get(range)))
                .collect(toSet());
        return new ReadCoverage.ChecksumRanges(
                relation.from(), partitioner.getPartitioning(), changedChecksums, mismatchedRanges, false);
    }

    /** A filter for the rows of {@code ranges} that {@link #buildRecentRowFilter} did not select. */
    Optional<String> buildRemainderFilter(Set<Long> ranges) {
        NavigableSet<Long> partlyReadRanges = new TreeSet<>(ranges);
        partlyReadRanges.retainAll(expectedChecksums.keySet());
        String notFetched = buildWatermarkFilter()
                .flatMap(isRecent -> buildRangeFilter(partlyReadRanges)
                        .map(isInPartlyReadRange ->
                                " and (" + isInPartlyReadRange + " and " + isRecent + ") is not true"))
                .orElse("");
        return buildRangeFilter(new TreeSet<>(ranges)).map(isInRange -> isInRange + notFetched);
    }

    private Optional<String> buildWatermarkFilter() {
        SourceTable table = relation.getTable();
        if (table.isLinkTable()) {
            return Optional.empty();
        }
        Optional<Column> watermarkColumn = relation.schema().indexOf(SourceTable.UPDATED_AT) >= 0
                ? Optional.of(SourceTable.UPDATED_AT)
                : table.findEventTime();
        return watermarkColumn.flatMap(column -> relation.findColumn(column, Kind.TIMESTAMP)
                .flatMap(time -> state.findLowerBound(table, column)
                        .map(lowerBound -> relation.buildComparison(time, ">=", lowerBound))));
    }

    private Optional<String> buildRangeFilter(NavigableSet<Long> ranges) {
        return ranges.isEmpty() ? Optional.empty() : Optional.of(partitioner.buildRangeFilter(ranges));
    }
}
