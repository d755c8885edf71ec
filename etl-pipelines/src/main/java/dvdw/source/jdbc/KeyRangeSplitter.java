package dvdw.source.jdbc;

import static dvdw.source.spi.RangeChecksum.RANGE_BITS;

import dvdw.source.spi.Partitioning;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/** Splits a read into contiguous intervals of {@code expression}, a key or its bucket, at {@code boundaries}. */
record KeyRangeSplitter(String expression, List<Long> boundaries) {
    private static final int MIN_RANGES_PER_SPLIT = 16;

    /** Splits with about the same number of {@code ranges} each. */
    static KeyRangeSplitter ofRanges(SourceColumn key, Collection<Long> ranges, int maxSplitCount) {
        List<Long> sorted = ranges.stream().sorted().toList();
        return splitEvenly(key, sorted.size(), maxSplitCount, index -> sorted.get((int) index));
    }

    /** Splits of equal width, from the table's minimum key to its maximum. */
    static KeyRangeSplitter ofTable(SourceRelation relation, SourceColumn key, int maxSplitCount, Connection connection)
            throws SQLException {
        if (maxSplitCount == 1) {
            return new KeyRangeSplitter(key.expression(), List.of());
        }
        try (var statement = connection.createStatement();
                var bounds = statement.executeQuery("select min(" + key.expression() + "), max(" + key.expression()
                        + ") from " + relation.from())) {
            bounds.next();
            long minRange = bounds.getLong(1) >> RANGE_BITS;
            long maxRange = bounds.getLong(2) >> RANGE_BITS;
            return splitEvenly(key, maxRange - minRange + 1, maxSplitCount, index -> minRange + index);
        }
    }

    /** Splits with the same number of buckets each, if the table has enough rows. */
    static KeyRangeSplitter ofBuckets(SourceRelation relation, String bucket, int maxSplitCount, Connection connection)
            throws SQLException {
        if (maxSplitCount == 1) {
            return new KeyRangeSplitter(bucket, List.of());
        }
        long minRowsPerSplit = (long) MIN_RANGES_PER_SPLIT << RANGE_BITS;
        try (var statement = connection.createStatement();
                var count = statement.executeQuery("select count(*) from (select 1 from " + relation.from() + " limit "
                        + maxSplitCount * minRowsPerSplit + ") as sample")) {
            count.next();
            long splitCount = count.getLong(1) / minRowsPerSplit;
            return new KeyRangeSplitter(
                    bucket,
                    LongStream.range(1, splitCount)
                            .mapToObj(splitIndex -> Partitioning.BUCKET_COUNT * splitIndex / splitCount)
                            .toList());
        }
    }

    private static KeyRangeSplitter splitEvenly(
            SourceColumn key, long ranges, int maxSplitCount, LongUnaryOperator rangeAt) {
        long splitCount = Math.min(maxSplitCount, ranges / MIN_RANGES_PER_SPLIT);
        return new KeyRangeSplitter(
                key.expression(),
                LongStream.range(1, splitCount)
                        .mapToObj(splitIndex -> rangeAt.applyAsLong(ranges * splitIndex / splitCount) << RANGE_BITS)
                        .toList());
    }

    /** One filter per split, each combined with {@code condition}. Rows with a null key are in the last. */
    List<String> buildFilters(String condition) {
        List<String> filters = new ArrayList<>();
        String lowerBound = "";
        for (long boundary : boundaries) {
            filters.add(lowerBound + expression + " < " + boundary);
            lowerBound = expression + " >= " + boundary + " and ";
        }
        filters.add(lowerBound + "true or " + expression + " is null");
        return filters.stream()
                .map(filter -> "(" + filter + ") and (" + condition + ")")
                .toList();
    }
}
