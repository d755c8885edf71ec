package dvdw.metadata;

import static dvdw.schema.etl.Tables.RANGE_CHECKSUM;
import static dvdw.schema.etl.Tables.WATERMARK;
import static org.jooq.impl.DSL.any;

import dvdw.model.SourceTable;
import dvdw.schema.etl.tables.records.WatermarkRecord;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.ReadCoverage;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Reads the watermarks of the last published batch, and writes those of the next. */
public final class WatermarkStore {
    /**
     * How far a batch has read one table of one source.
     *
     * @param maxEventTime the table's current maximum event time, which caps the watermark
     */
    public record TableRead(
            String source,
            SourceTable table,
            HighWatermark newest,
            @Nullable Instant maxEventTime,
            ReadCoverage coverage) {}

    private final List<WatermarkRecord> watermarks;

    public WatermarkStore(DSLContext sql) {
        watermarks = sql.fetch(WATERMARK);
    }

    Optional<WatermarkRecord> findWatermark(String source, SourceTable table) {
        return watermarks.stream()
                .filter(watermark -> watermark.getSourceName().equals(source)
                        && watermark.getTableName().equals(table.name()))
                .findAny();
    }

    /** The newest event that the source has sent in any table. */
    public Optional<Instant> findNewestEvent(String source) {
        return watermarks.stream()
                .filter(watermark -> watermark.getSourceName().equals(source))
                .map(WatermarkRecord::getNewestEvent)
                .filter(Objects::nonNull)
                .max(Comparator.naturalOrder());
    }

    /**
     * The first batch that read the source with this scope: 0 if it was never read completely, and empty if the
     * source or its scope is new.
     */
    public Optional<Integer> findScopeBatchId(String source, SourceTable table, String scope) {
        return findWatermark(source, table)
                .filter(watermark ->
                        watermark.getScope() == null || watermark.getScope().equals(hashScope(scope)))
                .map(watermark -> watermark.getScope() == null ? 0 : watermark.getScopeBatchId());
    }

    /** A query may contain a secret, so only its hash is stored. */
    private static String hashScope(String scope) {
        return UUID.nameUUIDFromBytes(scope.getBytes(StandardCharsets.UTF_8)).toString();
    }

    /** Call within the transaction that publishes the batch. */
    public void updateWatermarks(DSLContext transaction, Batch batch, List<TableRead> reads) {
        if (reads.isEmpty()) {
            return;
        }
        transaction
                .insertInto(WATERMARK, WATERMARK.fields())
                .valuesOfRecords(
                        reads.stream().map(read -> buildWatermark(read, batch)).toList())
                .onConflict(WATERMARK.SOURCE_NAME, WATERMARK.TABLE_NAME)
                .doUpdate()
                .setAllToExcluded()
                .execute();
        for (TableRead read : reads) {
            Condition isOfTable =
                    RANGE_CHECKSUM.SOURCE_NAME.eq(read.source).and(RANGE_CHECKSUM.TABLE_NAME.eq(read.table.name()));
            switch (read.coverage) {
                case ReadCoverage.ChecksumRanges ranges ->
                    saveChecksums(transaction, read.source, read.table, ranges, isOfTable);
                case ReadCoverage.FullScan _ ->
                    transaction.deleteFrom(RANGE_CHECKSUM).where(isOfTable).execute();
                case ReadCoverage.Partial _, ReadCoverage.UpToCursor _ -> {}
            }
        }
    }

    private WatermarkRecord buildWatermark(TableRead read, Batch batch) {
        WatermarkRecord watermark = new WatermarkRecord();
        findWatermark(read.source, read.table).ifPresent(stored -> watermark.fromArray(stored.intoArray()));
        HighWatermark newest =
                read.newest.merge(new HighWatermark(watermark.getNewestStamp(), watermark.getNewestEvent()));
        watermark.setSourceName(read.source);
        watermark.setTableName(read.table.name());
        watermark.setNewestStamp(newest.updatedAt());
        Instant event = newest.eventTime();
        Instant limit = read.maxEventTime;
        watermark.setNewestEvent(event != null && limit != null && event.isAfter(limit) ? limit : event);
        watermark.setBatchId(batch.id());
        if (read.coverage instanceof ReadCoverage.UpToCursor upToCursor) {
            watermark.setBookmark(upToCursor.cursor());
        }
        read.coverage.findCompleteScope().map(WatermarkStore::hashScope).ifPresent(scope -> {
            if (!scope.equals(watermark.getScope())) {
                watermark.setScope(scope);
                watermark.setScopeBatchId(batch.id());
            }
        });
        return watermark;
    }

    private static void saveChecksums(
            DSLContext transaction,
            String source,
            SourceTable table,
            ReadCoverage.ChecksumRanges ranges,
            Condition isOfTable) {
        if (ranges.changedChecksums().isEmpty() && !ranges.isInitial()) {
            return;
        }
        Long[] changed = ranges.changedChecksums().keySet().toArray(Long[]::new);
        transaction
                .deleteFrom(RANGE_CHECKSUM)
                .where(ranges.isInitial() ? isOfTable : isOfTable.and(RANGE_CHECKSUM.KEY_RANGE.eq(any(changed))))
                .execute();
        List<Map.Entry<Long, RangeChecksum>> nonEmptyRanges = ranges.changedChecksums().entrySet().stream()
                .filter(range -> range.getValue().rowCount() > 0)
                .toList();
        transaction.execute(
                "insert into etl.range_checksum select ?, ?, * from unnest(?, ?, ?)",
                source,
                table.name(),
                nonEmptyRanges.stream().map(Map.Entry::getKey).toArray(Long[]::new),
                nonEmptyRanges.stream()
                        .map(range -> range.getValue().rowCount())
                        .toArray(Long[]::new),
                nonEmptyRanges.stream().map(range -> range.getValue().hashSum()).toArray(Long[]::new));
    }
}
