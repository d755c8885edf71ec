package dvdw.staging.change;

import dvdw.metadata.Batch;
import dvdw.model.SourceTable;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.export.ExportRepository;
import dvdw.staging.export.Staleness;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.Failure;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.time.ZoneId;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/**
 * The state that the steps which stage one table have in common.
 *
 * @param asOf the warehouse's as-of, including this batch's events
 * @param zone the warehouse's time zone
 */
public record StagingContext(
        DSLContext transaction,
        Batch batch,
        LandedTable landedTable,
        ExportRepository exportRepository,
        @Nullable Instant asOf,
        ZoneId zone,
        StagingCounts counts) {
    public ChangeLogTable getChangeLog() {
        return landedTable.getChangeLog();
    }

    public SourceTable getTable() {
        return landedTable.table();
    }

    /** The SQL file beside {@code owner}, with the table's fragments and the batch's values bound. */
    public SqlFile readSql(Class<?> owner, String fileName) {
        return landedTable
                .readSql(owner, fileName)
                .with("batch_id", batch.id())
                .with("load_time", batch.startedAt())
                .with("source_system", landedTable.source().getShortName());
    }

    public int execute(SqlFile statement) {
        return transaction.execute(statement.toSql());
    }

    public Record fetchRow(SqlFile query) {
        return transaction.fetchSingle(query.toSql());
    }

    public Failure createStaleRefusal(Staleness staleness, String exportName, String effect) {
        return staleness.createRefusal(exportName, effect, exportRepository.getTimes(landedTable), zone);
    }
}
