package dvdw.source.spi;

/** How a database table's rows are assigned to the ranges that have a {@link RangeChecksum} each. */
public enum Partitioning {
    /** For integer keys that are their own ids. A range is the key shifted by {@link RangeChecksum#RANGE_BITS}. */
    KEY_RANGE,
    /** For any other key. A range is a bucket: a hash of the key, which the source puts in the row hash's high bits. */
    HASH_BUCKET;

    /** Stored checksums depend on this number. A bucket of a table with a million rows has about 60. */
    public static final int BUCKET_COUNT = 1 << 14;

    /** A row's bucket is its hash shifted right by this many bits. The sign bit stays clear. */
    public static final int BUCKET_SHIFT = 49;

    public long computeRange(long key, long rowHash) {
        return this == KEY_RANGE ? key >> RangeChecksum.RANGE_BITS : rowHash >> BUCKET_SHIFT;
    }

    /** {@link #computeRange} as an expression in the warehouse's SQL. */
    public String buildRangeSql(String key, String rowHash) {
        return this == KEY_RANGE ? key + " >> " + RangeChecksum.RANGE_BITS : rowHash + " >> " + BUCKET_SHIFT;
    }
}
