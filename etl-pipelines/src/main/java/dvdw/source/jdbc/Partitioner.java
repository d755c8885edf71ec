package dvdw.source.jdbc;

import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.source.jdbc.SourceColumn.Kind;
import dvdw.source.spi.Partitioning;
import dvdw.source.spi.RangeChecksum;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;

/** The source's SQL for one {@link Partitioning} of a relation. */
sealed interface Partitioner {
    static Partitioner of(SourceRelation relation, List<String> localEntities, Connection connection)
            throws SQLException {
        Column keyColumn = relation.getTable().keyColumns().getFirst();
        boolean hasLocalKey =
                localEntities.stream().anyMatch(entity -> keyColumn.name().equals(entity + "_id"));
        Optional<SourceColumn> key = relation.findColumn(keyColumn, Kind.INTEGER);
        if (key.isPresent() && !hasLocalKey && relation.dialect().fitsBigint(connection, key.get(), relation.from())) {
            return new ByKeyRange(relation, key.get());
        }
        List<SourceColumn> keyParts = relation.schema().listSourceIndexes(keyColumn).stream()
                .map(relation.columns()::get)
                .toList();
        return new ByHashBucket(relation, keyParts);
    }

    Partitioning getPartitioning();

    /** An expression for a row's range. */
    String buildRange();

    String buildRowHash();

    /** A filter for the rows of {@code ranges}, which must not be empty. */
    String buildRangeFilter(NavigableSet<Long> ranges);

    KeyRangeSplitter splitTable(int maxSplitCount, Connection connection) throws SQLException;

    KeyRangeSplitter splitRanges(Set<Long> ranges, int maxSplitCount);

    private static String buildInList(String expression, Set<Long> ranges) {
        return expression + ranges.stream().map(String::valueOf).collect(joining(", ", " in (", ")"));
    }

    record ByKeyRange(SourceRelation relation, SourceColumn key) implements Partitioner {
        @Override
        public Partitioning getPartitioning() {
            return Partitioning.KEY_RANGE;
        }

        @Override
        public String buildRange() {
            return relation.dialect().buildKeyRange(key);
        }

        @Override
        public String buildRowHash() {
            return relation.buildRowHash();
        }

        /** The BETWEEN condition lets the source use its primary key index. */
        @Override
        public String buildRangeFilter(NavigableSet<Long> ranges) {
            String isInRanges = buildInList(buildRange(), ranges);
            long minKey = ranges.first() << RangeChecksum.RANGE_BITS;
            long maxKey = ((ranges.last() + 1) << RangeChecksum.RANGE_BITS) - 1;
            return ranges.contains(RangeChecksum.NO_KEY)
                    ? isInRanges
                    : key.expression() + " between " + minKey + " and " + maxKey + " and " + isInRanges;
        }

        @Override
        public KeyRangeSplitter splitTable(int maxSplitCount, Connection connection) throws SQLException {
            return KeyRangeSplitter.ofTable(relation, key, maxSplitCount, connection);
        }

        @Override
        public KeyRangeSplitter splitRanges(Set<Long> ranges, int maxSplitCount) {
            return KeyRangeSplitter.ofRanges(key, ranges, maxSplitCount);
        }
    }

    /** Only the hash of a key is compared or grouped, so the source's collations have no effect. */
    record ByHashBucket(SourceRelation relation, List<SourceColumn> keyParts) implements Partitioner {
        @Override
        public Partitioning getPartitioning() {
            return Partitioning.HASH_BUCKET;
        }

        @Override
        public String buildRange() {
            return "(" + relation.dialect().buildKeyHash(keyParts) + " & " + (Partitioning.BUCKET_COUNT - 1) + ")";
        }

        @Override
        public String buildRowHash() {
            long bucketUnit = 1L << Partitioning.BUCKET_SHIFT;
            return "(" + buildRange() + " * " + bucketUnit + " + (" + relation.buildRowHash() + " & " + (bucketUnit - 1)
                    + "))";
        }

        @Override
        public String buildRangeFilter(NavigableSet<Long> ranges) {
            return buildInList(buildRange(), ranges);
        }

        @Override
        public KeyRangeSplitter splitTable(int maxSplitCount, Connection connection) throws SQLException {
            return KeyRangeSplitter.ofBuckets(relation, buildRange(), maxSplitCount, connection);
        }

        /** One split, because no index finds a bucket, and each split would scan the table for a few rows. */
        @Override
        public KeyRangeSplitter splitRanges(Set<Long> ranges, int maxSplitCount) {
            return new KeyRangeSplitter(buildRange(), List.of());
        }
    }
}
