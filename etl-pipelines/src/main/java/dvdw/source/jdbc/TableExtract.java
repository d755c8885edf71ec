package dvdw.source.jdbc;

import dvdw.model.Column;
import dvdw.source.config.SharedSource;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.BackfillInterval;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.ReadPlan;
import dvdw.source.spi.RowSink;
import dvdw.source.spi.SourceState;
import dvdw.source.spi.Split;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Reads one table: the rows of a backfill interval, the changed rows, or all rows. */
record TableExtract(
        SourceRelation relation,
        Partitioner partitioner,
        LockGuard lockGuard,
        SourceState state,
        Optional<BackfillInterval> interval)
        implements Extract {
    private interface RowHashListener {
        RowHashListener NONE = (_, _) -> {};

        void accept(long key, long hash);
    }

    @Override
    public String name() {
        return relation.name();
    }

    @Override
    public ExtractSchema schema() {
        return relation.schema();
    }

    @Override
    public ReadPlan planRead(int maxSplitCount) {
        if (interval.isPresent() && relation.getTable().findEventTime().isPresent()) {
            Split split = createSplit(buildIntervalFilter(interval.get()), RowHashListener.NONE, 0);
            return ReadPlan.of(List.of(split), ReadCoverage.Partial::new);
        }
        // A checksum cannot account for rows that repeat a key, or that are not rows of this table.
        if (schema().sharing().filter(SharedSource::hasTransactions).isPresent()) {
            Split split = createSplit("true", RowHashListener.NONE, 0);
            return ReadPlan.of(List.of(split), () -> new ReadCoverage.FullScan(relation.from()));
        }
        return state.findChecksums(relation.getTable(), relation.from(), partitioner.getPartitioning())
                .flatMap(previous -> runOnSnapshot(connection ->
                        ChecksumChangeDetector.compare(relation, partitioner, state, previous, connection)))
                .map(detector -> planRecentRows(detector, maxSplitCount))
                .orElseGet(() -> planFullScan(maxSplitCount));
    }

    /** Round 1 of an incremental read: the rows past the watermark. Their hashes decide what round 2 must read. */
    private ReadPlan planRecentRows(ChecksumChangeDetector detector, int maxSplitCount) {
        List<Split> splits = detector.buildRecentRowFilter().stream()
                .map(filter -> createSplit(filter, detector::addRecentRow, 0))
                .toList();
        return new ReadPlan.Round(splits, () -> planMismatchedRanges(detector, maxSplitCount));
    }

    /** Round 2: the other rows of each range whose checksum the recent rows do not account for. */
    private ReadPlan planMismatchedRanges(ChecksumChangeDetector detector, int maxSplitCount) {
        ReadCoverage.ChecksumRanges coverage = detector.getCoverage();
        var splitter = partitioner.splitRanges(coverage.rereadRanges(), maxSplitCount);
        List<Split> splits =
                detector
                        .buildRemainderFilter(coverage.rereadRanges())
                        .map(splitter::buildFilters)
                        .orElse(List.of())
                        .stream()
                        .map(filter -> createSplit(filter, RowHashListener.NONE, detector.getRecentRowCount()))
                        .toList();
        return ReadPlan.of(splits, () -> coverage);
    }

    /** The checksums for the next load are accumulated from the rows as they are read, which saves a second scan. */
    private ReadPlan planFullScan(int maxSplitCount) {
        KeyRangeSplitter splitter = runOnSnapshot(connection -> partitioner.splitTable(maxSplitCount, connection));
        var checksums = new RangeChecksumAccumulator(partitioner.getPartitioning());
        List<Split> splits = splitter.buildFilters("true").stream()
                .map(filter -> createSplit(filter, checksums::add, 0))
                .toList();
        return ReadPlan.of(splits, () -> checksums.getCoverage(relation.from()));
    }

    /** The source cannot filter timestamps that it stores as text. Staging drops the rows outside the interval. */
    private String buildIntervalFilter(BackfillInterval bounds) {
        return relation.getTable()
                .findEventTime()
                .flatMap(column -> relation.findColumn(column, Kind.TIMESTAMP))
                .map(time -> relation.buildComparison(time, ">=", bounds.start()) + " and "
                        + relation.buildComparison(time, "<=", bounds.end()))
                .orElse("true");
    }

    /** The split's rows are numbered from {@code lineOffset + 1}. */
    private Split createSplit(String filter, RowHashListener listener, long lineOffset) {
        List<ColumnBinding> bindings = new ArrayList<>(relation.listBindings());
        int keyIndex = bindings.getFirst().index();
        int hashIndex = relation.columns().size();
        var hashColumn = new SourceColumn("hash", "bigint", Kind.INTEGER, partitioner.buildRowHash());
        bindings.add(new ColumnBinding(hashColumn, Column.Type.ID, hashIndex));
        return sink -> runOnSnapshot(connection -> {
            long[] line = {lineOffset};
            RowSink projectingSink = relation.project(sink);
            relation.dialect().streamRows(connection, bindings, "from " + relation.from() + " where " + filter, row -> {
                Long hash = (Long) Objects.requireNonNull(row[hashIndex]);
                listener.accept(row[keyIndex] instanceof Long key ? key : RangeChecksum.NO_KEY, hash);
                projectingSink.acceptRow(++line[0], row, hash);
            });
            return line[0];
        });
    }

    private <T> T runOnSnapshot(Snapshot.Work<T> work) {
        return lockGuard.read(name(), relation.from(), work);
    }
}
