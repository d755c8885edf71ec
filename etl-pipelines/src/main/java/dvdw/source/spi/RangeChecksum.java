package dvdw.source.spi;

/** The count and hash sum of the rows in one range of a {@link Partitioning}. The sum is modulo 2^64, so it can be subtracted. */
public record RangeChecksum(long rowCount, long hashSum) {
    /** A key's range is the key shifted right by this many bits. */
    public static final int RANGE_BITS = 10;

    /** The sentinel for a key that is null. Its range is -1 too. */
    public static final long NO_KEY = -1;

    public static final RangeChecksum EMPTY = new RangeChecksum(0, 0);

    public RangeChecksum plus(RangeChecksum other) {
        return new RangeChecksum(rowCount + other.rowCount, hashSum + other.hashSum);
    }

    public RangeChecksum minus(RangeChecksum other) {
        return new RangeChecksum(rowCount - other.rowCount, hashSum - other.hashSum);
    }
}
