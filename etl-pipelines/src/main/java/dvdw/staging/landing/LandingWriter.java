package dvdw.staging.landing;

import static dvdw.schema.etl.Tables.EXTRACT;

import dvdw.bulk.DeferredIndexes;
import dvdw.metadata.PeerSources;
import dvdw.model.SourceTable;
import dvdw.source.spi.ExportLabel;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.ReadCoverage;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lands one source's rows under a pending batch. Several tables may be landed in parallel. */
public record LandingWriter(LandingContext context) {
    private static final int MAX_EVENTS_PER_EXPORT = 128;

    /**
     * Whether the first export can bypass the landing table: the change log is empty, so there is nothing to compare
     * its rows with, and no other export can be older. Observations are always landed.
     */
    public static boolean canBypassLanding(Warehouse warehouse, List<Extract> extracts, Optional<Instant> asOf) {
        ExportLabel first = extracts.getFirst().label();
        boolean isOldest =
                first.equals(extracts.getLast().label()) || (first.time().isPresent() && asOf.isEmpty());
        return isOldest
                && !extracts.getFirst().schema().hasObservations()
                && new ChangeLogTable(extracts.getFirst().schema().table()).isEmpty(warehouse.dslContext());
    }

    /** All {@code extracts} must be of the same table. */
    public LandedTable landExtracts(List<Extract> extracts, PeerSources peers, boolean isDirect) {
        String prefix = context.source().getNamePrefix(peers);
        SourceTable table = extracts.getFirst().schema().table();
        boolean isBackfillInterval = context.findInterval(table).isPresent();
        ExportSelector.Selection selection = new ExportSelector(
                        context.warehouse().dslContext(), context.source(), peers, context.asOf(), isBackfillInterval)
                .selectExports(extracts.stream()
                        .<Extract>map(extract -> new PrefixedExtract(prefix, extract))
                        .toList());
        var statistics = new ExtractStatistics();
        List<LandedExport> exports = new ArrayList<>();
        for (ExportSelector.SelectedExport selected : selection.exports()) {
            exports.add(landExport(selected, isDirect && exports.isEmpty(), statistics));
        }
        if (exports.isEmpty()) {
            // The next batch compares its columns with this extract's.
            insertExtract(selection.lastPart());
        }
        var changeLog = new ChangeLogTable(table);
        if (isDirect) {
            indexAndAnalyze(changeLog.getName());
        }
        if (statistics.hasLandingRows) {
            if (exports.size() > 1) {
                context.warehouse()
                        .dslContext()
                        .execute("create index if not exists landing_" + table.name() + "_extract_index on "
                                + changeLog.getLandingTableName() + " (etl_extract_id)");
            }
            indexAndAnalyze(changeLog.getLandingTableName());
        }
        return new LandedTable(
                context.source(),
                table,
                peers,
                exports,
                statistics,
                selection.duplicateFiles(),
                isDirect,
                isBackfillInterval,
                extracts.getFirst().schema().sharing());
    }

    private LandedExport landExport(
            ExportSelector.SelectedExport selected, boolean isDirect, ExtractStatistics tableStatistics) {
        var statistics = new ExtractStatistics();
        List<Integer> extractIds = new ArrayList<>();
        ReadCoverage coverage = new ReadCoverage.Partial();
        for (ExportSelector.Part part : selected.parts()) {
            int extractId = insertExtract(part);
            var partStatistics = new ExtractStatistics();
            coverage = new ExtractCopier(context, part.extract(), extractId, isDirect).copyRows(partStatistics);
            updateExtract(extractId, part.extract().schema(), partStatistics);
            extractIds.add(extractId);
            statistics.merge(partStatistics);
        }
        tableStatistics.merge(statistics);
        Extract lastExtract = selected.parts().getLast().extract();
        return new LandedExport(
                extractIds,
                lastExtract.name(),
                lastExtract.label(),
                selected.asOf(),
                selected.firstExportId(),
                statistics.readCount - statistics.rejectedCount,
                statistics.newestEvents.toList(MAX_EVENTS_PER_EXPORT),
                statistics.findKeyRange(),
                context.findInterval(lastExtract.schema().table()).isPresent() ? new ReadCoverage.Partial() : coverage,
                statistics.areKeysStrictlyIncreasing && !statistics.hasLandingRows,
                lastExtract.schema().options().snapshot().isPresent(),
                statistics.hasRejectWithoutKey,
                isDirect);
    }

    private int insertExtract(ExportSelector.Part part) {
        ExtractSchema schema = part.extract().schema();
        return context.warehouse()
                .dslContext()
                .insertInto(EXTRACT)
                .set(EXTRACT.BATCH_ID, context.batch().id())
                .set(EXTRACT.SOURCE_NAME, context.source().name())
                .set(EXTRACT.SOURCE_LOCATION, context.source().location())
                .set(EXTRACT.TABLE_NAME, schema.table().name())
                .set(EXTRACT.PLACE, part.extract().name())
                .set(EXTRACT.IS_DENORMALIZED, schema.hasObservations())
                .set(EXTRACT.DIGEST, part.digest())
                .set(EXTRACT.SOURCE_COLUMNS, schema.header().toArray(String[]::new))
                .set(
                        EXTRACT.SOURCE_TYPES,
                        schema.types().isEmpty() ? null : schema.types().toArray(String[]::new))
                .returning(EXTRACT.EXTRACT_ID)
                .fetchSingle(EXTRACT.EXTRACT_ID);
    }

    private void updateExtract(int extractId, ExtractSchema schema, ExtractStatistics statistics) {
        statistics.unusedColumns.addAll(schema.listUnusedColumns());
        context.warehouse()
                .dslContext()
                .update(EXTRACT)
                .set(EXTRACT.ROW_COUNT, statistics.readCount - statistics.rejectedCount)
                .set(EXTRACT.ABSENT_COLUMNS, statistics.listAbsentColumns(schema))
                .set(EXTRACT.HAS_DELETION_MARKER, statistics.hasDeletionMarker)
                .set(EXTRACT.IS_TRUNCATED, statistics.isTruncated)
                .set(EXTRACT.UNUSED_COLUMNS, statistics.unusedColumns.toArray(String[]::new))
                .set(EXTRACT.CURRENCY_SYMBOLS, statistics.currencies.listSymbols())
                .set(EXTRACT.CURRENCY_CODES, statistics.currencies.listCodes())
                .where(EXTRACT.EXTRACT_ID.eq(extractId))
                .execute();
    }

    private void indexAndAnalyze(String tableName) {
        context.warehouse().inWriteTransaction(transaction -> {
            DeferredIndexes.buildAndAnalyze(transaction, tableName);
            return tableName;
        });
    }
}
