package dvdw.staging;

import static dvdw.schema.etl.Tables.KEY_BUCKET;
import static org.jooq.impl.DSL.any;

import dvdw.source.spi.Partitioning;
import dvdw.source.spi.ReadCoverage;
import dvdw.staging.change.StagingContext;
import dvdw.staging.landing.LandedExport;
import dvdw.staging.landing.LandedTable;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Records which ids each hash bucket of a source database contains. The change log cannot tell, because an unchanged
 * row is not appended, and may have been staged from a file.
 */
record KeyBucketWriter(StagingContext context) {
    /** Call after deletions were detected, which needs the previous ids. */
    void updateBuckets() {
        LandedTable landed = context.landedTable();
        Condition isOfTable = KEY_BUCKET
                .TABLE_NAME
                .eq(landed.table().name())
                .and(KEY_BUCKET.SOURCE_NAME.eq(landed.source().name()));
        if (landed.getCoverage() instanceof ReadCoverage.ChecksumRanges ranges) {
            boolean isHashed = ranges.partitioning() == Partitioning.HASH_BUCKET;
            if (ranges.isInitial()) {
                deleteBuckets(isOfTable);
            } else if (isHashed && !ranges.rereadRanges().isEmpty()) {
                deleteBuckets(isOfTable.and(
                        KEY_BUCKET.BUCKET.eq(any(ranges.rereadRanges().toArray(Long[]::new)))));
            }
            if (isHashed && !ranges.changedChecksums().isEmpty()) {
                landed.exports().forEach(this::addKeys);
            }
        } else if (landed.isBackfillInterval() && context.transaction().fetchExists(KEY_BUCKET, isOfTable)) {
            landed.exports().forEach(this::addKeys);
        }
    }

    private void deleteBuckets(Condition condition) {
        context.transaction().deleteFrom(KEY_BUCKET).where(condition).execute();
    }

    private void addKeys(LandedExport export) {
        context.getChangeLog().createLandingTable(context.transaction());
        context.execute(context.readSql(getClass(), "add_bucket_keys.sql")
                .with("source_name", context.landedTable().source().name())
                .with("extract_id", export.id())
                .with("is_direct", export.isDirect())
                .with("bucket", DSL.raw(Partitioning.HASH_BUCKET.buildRangeSql("row_key", "etl_checksum"))));
    }
}
