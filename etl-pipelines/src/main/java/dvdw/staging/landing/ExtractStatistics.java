package dvdw.staging.landing;

import dvdw.metadata.HighWatermark;
import dvdw.source.spi.ExtractSchema;
import dvdw.staging.changelog.ColumnFragments;
import dvdw.staging.event.NewestEvents;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Statistics of the rows of a split, an extract or a table. Not thread-safe: each split has its own. */
public final class ExtractStatistics {
    /** Fewer rows may all have occurred at midnight. */
    private static final int MIN_DATE_ONLY_ROWS = 5;

    long readCount;
    long rejectedCount;

    /** The rows of a shared source that are not rows of this table. They do not count as read. */
    long skippedCount;

    private long[] skippedKeys = new long[0];
    private int skippedKeyCount;

    long droppedValueCount;
    long futureTimeCount;
    long softDeletedCount;
    BigDecimal totalAmount = BigDecimal.ZERO;
    boolean hasRejectWithoutKey;
    boolean isTruncated;
    boolean hasDeletionMarker;
    boolean hasLandingRows;
    boolean hasAbsentValues;
    boolean hasTimeOfDay;
    final NewestEvents newestEvents = new NewestEvents();
    final CurrencyCollector currencies = new CurrencyCollector();
    /** The columns that are absent from every row so far; null before the first row. */
    @Nullable
    List<String> alwaysAbsentColumns;

    final Set<String> unusedColumns = new LinkedHashSet<>();

    /** If true, no key is duplicated. */
    boolean areKeysStrictlyIncreasing = true;

    private long minKey = Long.MAX_VALUE;
    private long maxKey = Long.MIN_VALUE;

    @Nullable
    Instant maxUpdatedAt;

    /** The columns that no row has. Spreadsheets and data frames write a date as midnight, which is then no time of day. */
    String[] listAbsentColumns(ExtractSchema schema) {
        Set<String> names = new LinkedHashSet<>(schema.listAbsentColumns());
        names.addAll(Objects.requireNonNullElse(alwaysAbsentColumns, List.of()));
        if (!hasTimeOfDay && readCount - rejectedCount >= MIN_DATE_ONLY_ROWS) {
            schema.table()
                    .findEventTime()
                    .ifPresent(column -> names.add(column.name() + ColumnFragments.TIME_OF_DAY_SUFFIX));
        }
        return names.toArray(String[]::new);
    }

    void addSkippedKey(long key) {
        if (skippedKeyCount == skippedKeys.length) {
            skippedKeys = Arrays.copyOf(skippedKeys, 2 * skippedKeyCount + 16);
        }
        skippedKeys[skippedKeyCount++] = key;
    }

    /** The keys of the facts whose row was skipped for an empty cell. */
    public LongStream streamSkippedKeys() {
        return Arrays.stream(skippedKeys, 0, skippedKeyCount);
    }

    public long getSkippedCount() {
        return skippedCount;
    }

    void recordKey(long key) {
        recordKeyRange(key, key);
    }

    private void recordKeyRange(long min, long max) {
        areKeysStrictlyIncreasing &= min > maxKey;
        minKey = Math.min(minKey, min);
        maxKey = Math.max(maxKey, max);
    }

    /** Merges the statistics of a later split or extract. */
    void merge(ExtractStatistics other) {
        readCount += other.readCount;
        skippedCount += other.skippedCount;
        other.streamSkippedKeys().forEach(this::addSkippedKey);
        rejectedCount += other.rejectedCount;
        droppedValueCount += other.droppedValueCount;
        futureTimeCount += other.futureTimeCount;
        softDeletedCount += other.softDeletedCount;
        totalAmount = totalAmount.add(other.totalAmount);
        hasDeletionMarker |= other.hasDeletionMarker;
        hasLandingRows |= other.hasLandingRows;
        hasTimeOfDay |= other.hasTimeOfDay;
        hasAbsentValues |= other.hasAbsentValues;
        newestEvents.addAll(other.newestEvents);
        currencies.addAll(other.currencies);
        unusedColumns.addAll(other.unusedColumns);
        hasRejectWithoutKey |= other.hasRejectWithoutKey;
        isTruncated |= other.isTruncated;
        if (alwaysAbsentColumns == null) {
            alwaysAbsentColumns = other.alwaysAbsentColumns == null ? null : new ArrayList<>(other.alwaysAbsentColumns);
        } else if (other.alwaysAbsentColumns != null) {
            alwaysAbsentColumns.retainAll(other.alwaysAbsentColumns);
        }
        areKeysStrictlyIncreasing &= other.areKeysStrictlyIncreasing;
        recordKeyRange(other.minKey, other.maxKey);
        maxUpdatedAt = HighWatermark.max(maxUpdatedAt, other.maxUpdatedAt);
    }

    /** The keys as an {@code int8multirange}, if they are known to be contiguous. */
    Optional<String> findKeyRange() {
        return areKeysStrictlyIncreasing
                        && maxKey - minKey + 1 == readCount - rejectedCount
                        && readCount > rejectedCount
                        && maxKey < Long.MAX_VALUE
                ? Optional.of("{[" + minKey + "," + maxKey + "]}")
                : Optional.empty();
    }

    public long getReadCount() {
        return readCount;
    }

    public long getRejectedCount() {
        return rejectedCount;
    }

    public long getDroppedValueCount() {
        return droppedValueCount;
    }

    public long getFutureTimeCount() {
        return futureTimeCount;
    }

    public long getSoftDeletedCount() {
        return softDeletedCount;
    }

    public BigDecimal getTotalAmount() {
        return totalAmount;
    }

    public boolean hasRejectWithoutKey() {
        return hasRejectWithoutKey;
    }

    public boolean hasLandingRows() {
        return hasLandingRows;
    }

    public boolean hasAbsentValues() {
        return hasAbsentValues;
    }

    public NewestEvents getNewestEvents() {
        return newestEvents;
    }

    public List<String> listUnusedColumns() {
        return List.copyOf(unusedColumns);
    }

    public HighWatermark getHighWatermark() {
        return new HighWatermark(
                maxUpdatedAt, newestEvents.toList(1).stream().findFirst().orElse(null));
    }
}
