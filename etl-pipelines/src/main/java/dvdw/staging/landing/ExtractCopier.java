package dvdw.staging.landing;

import dvdw.bulk.BinaryCopy;
import dvdw.bulk.ParallelTasks;
import dvdw.metadata.ErrorLog;
import dvdw.model.SourceTable;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ReadCoverage;
import dvdw.source.spi.RowSink;
import dvdw.source.spi.Split;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.key.KeyMappingSink;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.sql.SQLException;
import java.util.List;

/**
 * Reads an extract's splits, each into a COPY of its own. The reading thread writes through a fixed buffer, which
 * gives backpressure and constant memory.
 *
 * @param isDirect the rows bypass the landing table, and go to the change log
 */
record ExtractCopier(LandingContext context, Extract extract, int extractId, boolean isDirect) {
    /** Adds the statistics of all splits to {@code total}. */
    ReadCoverage copyRows(ExtractStatistics total) {
        ReadCoverage coverage = extract.planRead(context.workerCount())
                .execute(splits -> copySplits(splits).forEach(total::merge));
        return extract.schema().isDenormalized() && coverage instanceof ReadCoverage.FullScan
                ? new ReadCoverage.Partial()
                : coverage;
    }

    private List<ExtractStatistics> copySplits(List<Split> splits) {
        return splits.size() == 1
                ? List.of(copySplit(splits.getFirst()))
                : ParallelTasks.map(splits, context.workerCount(), this::copySplit);
    }

    private ExtractStatistics copySplit(Split split) {
        Warehouse warehouse = context.warehouse();
        SourceTable table = extract.schema().table();
        var errorLog = new ErrorLog(warehouse, context.batch(), table.name());
        try (var presentRows = new BinaryCopy(warehouse, this::prepareTargetTable, CopySink.listColumns(table));
                var deletedRows =
                        new BinaryCopy(warehouse, this::createLandingTable, CopySink.listColumnsWithState(table))) {
            var sink = new CopySink(context, extract, extractId, isDirect, presentRows, deletedRows, errorLog);
            SourceDescriptor source = context.source();
            var mappingSink =
                    new KeyMappingSink(context.keyMap(), source.name(), source.isFileExport(), extract.schema(), sink);
            split.read(extract.schema()
                    .sharing()
                    .<RowSink>map(sharing -> new SharedRowFilter(
                            mappingSink, extract.schema(), sharing, source.name(), sink.getStatistics()))
                    .orElse(mappingSink));
            mappingSink.flush();
            presentRows.finish();
            deletedRows.finish();
            errorLog.flush();
            return sink.getStatistics();
        } catch (SQLException e) {
            throw Failure.failed("The rows of " + extract.name() + " could not be staged: " + Failure.describe(e), e);
        }
    }

    private String prepareTargetTable() {
        return isDirect ? new ChangeLogTable(extract.schema().table()).getName() : createLandingTable();
    }

    /** Lazy, because most tables have no changed row on most days. Synchronized, so that splits do not race. */
    private synchronized String createLandingTable() {
        var changeLog = new ChangeLogTable(extract.schema().table());
        changeLog.createLandingTable(context.warehouse().dslContext());
        return changeLog.getLandingTableName();
    }
}
