package dvdw.metadata;

import static dvdw.schema.etl.Tables.KEY_BUCKET;
import static dvdw.schema.etl.Tables.RANGE_CHECKSUM;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.schema.etl.tables.records.WatermarkRecord;
import dvdw.source.spi.Partitioning;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.SourceState;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jooq.impl.DSL;

/** One source's watermarks, cursors and range checksums, as the published batches stored them. */
public record PersistedSourceState(Warehouse warehouse, WatermarkStore watermarks, String source, Duration overlap)
        implements SourceState {
    @Override
    public boolean hasLoaded(SourceTable table) {
        return watermarks.findWatermark(source, table).isPresent();
    }

    @Override
    public Optional<String> findCursor(SourceTable table) {
        return watermarks.findWatermark(source, table).map(WatermarkRecord::getBookmark);
    }

    @Override
    public Optional<Instant> findLowerBound(SourceTable table, Column column) {
        return watermarks
                .findWatermark(source, table)
                .map(watermark ->
                        column.equals(SourceTable.UPDATED_AT) ? watermark.getNewestStamp() : watermark.getNewestEvent())
                .map(maximum -> maximum.minus(overlap));
    }

    @Override
    public Optional<Map<Long, RangeChecksum>> findChecksums(
            SourceTable table, String scope, Partitioning partitioning) {
        return watermarks
                .findScopeBatchId(source, table, scope)
                .filter(_ -> partitioning == fetchPartitioning(table))
                .map(batchId -> warehouse
                        .dslContext()
                        .select(RANGE_CHECKSUM.KEY_RANGE, RANGE_CHECKSUM.ROW_COUNT, RANGE_CHECKSUM.CHECKSUM)
                        .from(RANGE_CHECKSUM)
                        .where(RANGE_CHECKSUM.SOURCE_NAME.eq(source), RANGE_CHECKSUM.TABLE_NAME.eq(table.name()))
                        .fetchMap(RANGE_CHECKSUM.KEY_RANGE, range -> new RangeChecksum(range.value2(), range.value3())))
                .filter(checksums -> !checksums.isEmpty());
    }

    private Partitioning fetchPartitioning(SourceTable table) {
        return warehouse
                        .dslContext()
                        .fetchExists(
                                KEY_BUCKET, KEY_BUCKET.SOURCE_NAME.eq(source), KEY_BUCKET.TABLE_NAME.eq(table.name()))
                ? Partitioning.HASH_BUCKET
                : Partitioning.KEY_RANGE;
    }

    @Override
    public Map<Long, RangeChecksum> fetchStagedChecksums(SourceTable table, Partitioning partitioning) {
        // The landing table is created with the first valid row.
        if (warehouse.dslContext().fetchValue("select to_regclass(?)::text", "etl.landing_" + table.name()) == null) {
            return Map.of();
        }
        String key = table.keyColumns().getFirst().name();
        return warehouse
                .dslContext()
                .fetch(SqlFile.of(PersistedSourceState.class, "staged_checksums.sql")
                        .with("latest", DSL.name("staging", table.name() + "_latest"))
                        .with("landing", DSL.name("etl", "landing_" + table.name()))
                        .with("key", DSL.name(key))
                        .with("range", DSL.raw(partitioning.buildRangeSql("landed." + key, "landed.etl_checksum")))
                        .with("source_name", source)
                        .with("table_name", table.name())
                        .toSql())
                .intoMap(
                        range -> range.get(0, Long.class),
                        range -> new RangeChecksum(
                                range.get(1, Long.class),
                                range.get(2, BigInteger.class).longValue()));
    }
}
