package dvdw.staging.deletion;

import dvdw.metadata.WatermarkStore;
import dvdw.quality.ErrorLogResolver;
import dvdw.source.spi.Partitioning;
import dvdw.source.spi.RangeChecksum;
import dvdw.source.spi.ReadCoverage;
import dvdw.staging.change.Baseline;
import dvdw.staging.change.StagingContext;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.export.Export;
import dvdw.staging.export.ExportRepository;
import dvdw.staging.export.Staleness;
import dvdw.warehouse.SqlFile;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Finds the staged rows that a complete export lacks, and has each recorded as deleted or retained. */
public record DeletionDetector(StagingContext context, DeletionPolicy policy) {
    /** For a database or an API that was read completely. */
    public void detectInLiveSource(Export export, WatermarkStore watermarks) {
        ReadCoverage coverage = export.landed().coverage();
        Condition isInScanRange = DSL.trueCondition();
        Condition isErrorInScanRange = DSL.trueCondition();
        if (coverage instanceof ReadCoverage.ChecksumRanges ranges && !ranges.isInitial()) {
            if (ranges.rereadRanges().isEmpty()) {
                return;
            }
            boolean isHashed = ranges.partitioning() == Partitioning.HASH_BUCKET;
            isInScanRange = isHashed ? buildIsInRereadBucket(ranges) : buildIsInRereadRange(ranges);
            isErrorInScanRange = DSL.condition(
                    ranges.partitioning()
                                    .buildRangeSql(
                                            "staged." + context.getChangeLog().getLeadingKeyName(),
                                            "staged.row_checksum")
                            + " = any({0})",
                    DSL.inline(ranges.rereadRanges().toArray(Long[]::new)));
        }
        var missingRows = new MissingRows(context, export.id(), Baseline.ofLatest(context.getChangeLog()));
        QueryPart isOutOfScope = buildIsOutOfScope(
                missingRows, watermarks, coverage.findCompleteScope().orElseThrow());
        if (missingRows.createTable(isInScanRange, missingRows.buildIsLanded(export), isOutOfScope) > 0) {
            missingRows.releaseSharedRows(true);
            new MissingRowAppender(context, policy).appendRows(missingRows, Optional.empty());
        }
        missingRows.dropTable();
        closeErrorsOfMissingRows(export, isErrorInScanRange);
    }

    public void detectInSnapshot(Export export, Baseline baseline, Optional<Staleness> staleness) {
        var missingRows = new MissingRows(context, export.id(), baseline);
        if (missingRows.createTableForSeries(DSL.trueCondition(), missingRows.buildIsLanded(export)) > 0) {
            new DeletionGuard(context, policy).refuseIfStale(export, staleness);
            missingRows.releaseSharedRows(!export.isBackfill());
            new MissingRowAppender(context, policy)
                    .appendRows(missingRows, Optional.ofNullable(export.isBackfill() ? export.time() : null));
        }
        missingRows.dropTable();
        if (!export.isBackfill() && staleness.isEmpty()) {
            closeErrorsOfMissingRows(export, DSL.trueCondition());
        }
    }

    /** A backfill may have added rows that a later, already published snapshot lacks. */
    public void detectInPublishedSnapshot(ExportRepository.Snapshot snapshot) {
        ChangeLogTable changeLog = context.getChangeLog();
        var missingRows = new MissingRows(
                context,
                snapshot.id(),
                Baseline.createAt(
                        context.transaction(), changeLog, snapshot.id(), snapshot.time(), DSL.trueCondition()));
        // The union with an empty multirange detoasts row_keys once, and not for each row.
        SqlFile isInExport = changeLog
                .formatSql(
                        "staged.{leading_key} <@ (select row_keys + int8multirange() from etl.export where export_id = {export_id})")
                .with("export_id", snapshot.id());
        if (missingRows.createTableForSeries(DSL.trueCondition(), isInExport.toSql()) > 0) {
            missingRows.releaseSharedRows(true);
            new MissingRowAppender(context, policy).appendRows(missingRows, Optional.of(snapshot.time()));
        }
        missingRows.dropTable();
    }

    /**
     * A new source or query is not expected to contain the rows that were staged before it. Nor is a source expected
     * to contain the rows that another source has added since its first complete read.
     */
    private QueryPart buildIsOutOfScope(MissingRows missingRows, WatermarkStore watermarks, String scope) {
        String sourceName = context.landedTable().source().name();
        return watermarks
                .findScopeBatchId(sourceName, context.getTable(), scope)
                .map(firstBatchId -> missingRows.exemptSharedRows(DSL.condition(
                        "staged.etl_batch_id > {0} and staged.etl_extract_id not in"
                                + " (select extract_id from etl.extract where source_name = {1})",
                        DSL.inline(firstBatchId), DSL.inline(sourceName))))
                .orElse(DSL.condition(
                        "staged.etl_batch_id < {0}", DSL.inline(context.batch().id())));
    }

    /** Enumerating the keys gives the planner an accurate row estimate. */
    private Condition buildIsInRereadRange(ReadCoverage.ChecksumRanges ranges) {
        return DSL.condition(
                "staged." + context.getChangeLog().getLeadingKeyName() + " in (select (key_range << {0}) + key_offset"
                        + " from unnest({1}) as key_range, generate_series(0, (1 << {0}) - 1) as key_offset)",
                DSL.inline(RangeChecksum.RANGE_BITS),
                DSL.inline(ranges.rereadRanges().toArray(Long[]::new)));
    }

    private Condition buildIsInRereadBucket(ReadCoverage.ChecksumRanges ranges) {
        return DSL.condition(context.readSql(getClass(), "is_in_buckets.sql")
                .with("source_name", context.landedTable().source().name())
                .with("buckets", ranges.rereadRanges().toArray(Long[]::new))
                .toSql());
    }

    private void closeErrorsOfMissingRows(Export export, Condition isInScanRange) {
        ErrorLogResolver.closeDeletedEntries(
                context.transaction(),
                context.batch().id(),
                context.getTable().name(),
                export.landed().extractIds().getFirst(),
                isInScanRange);
    }
}
