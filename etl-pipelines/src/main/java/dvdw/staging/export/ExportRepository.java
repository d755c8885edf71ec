package dvdw.staging.export;

import static dvdw.schema.etl.Tables.EXPORT;

import dvdw.metadata.Batch;
import dvdw.metadata.PeerSources;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.event.OutlierFilter;
import dvdw.staging.landing.LandedExport;
import dvdw.staging.landing.LandedTable;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Reads and writes {@code etl.export}, within the transaction that publishes the batch. */
public final class ExportRepository {
    /**
     * The export times of a table's published exports.
     *
     * @param newestStated the newest time that a load request or a file name specified
     * @param wasLastSavedPromptly the last export with such a time was written soon after its newest event
     */
    record ExportTimes(@Nullable Instant newest, @Nullable Instant newestStated, boolean wasLastSavedPromptly) {}

    /** A published file export that contained every row of its table. */
    public record Snapshot(int id, Instant time) {}

    private final DSLContext transaction;
    private final Batch batch;
    private Map<String, ExportTimes> timesByTable = Map.of();

    public ExportRepository(DSLContext transaction, Batch batch) {
        this.transaction = transaction;
        this.batch = batch;
    }

    public void fetchTimes() {
        timesByTable = fetchTimesExcluding(PeerSources.NONE);
    }

    private Map<String, ExportTimes> fetchTimesExcluding(PeerSources peers) {
        return transaction
                .fetch(peers.bindTo(SqlFile.of(ExportRepository.class, "export_times.sql"))
                        .with("max_delay_days", OutlierFilter.DENSE_OUTLIER_GAP.toDays())
                        .toSql())
                .intoMap(
                        row -> row.get(0, String.class),
                        row -> new ExportTimes(
                                row.get(1, Instant.class), row.get(2, Instant.class), row.get(3, boolean.class)));
    }

    /** The values of the last {@link #fetchTimes} or, if the source has peers, the current ones without theirs. */
    public ExportTimes getTimes(LandedTable landedTable) {
        PeerSources peers = landedTable.peers();
        return (peers.isEmpty() ? timesByTable : fetchTimesExcluding(peers))
                .getOrDefault(landedTable.table().name(), new ExportTimes(null, null, false));
    }

    /** The newest time of the peers' exports, including this batch's. */
    Optional<Instant> findNewestPeerTime(LandedTable landedTable) {
        return transaction
                .select(DSL.max(EXPORT.EXPORT_TIME))
                .from(EXPORT)
                .where(EXPORT.TABLE_NAME.eq(landedTable.table().name()))
                .and(EXPORT.SOURCE_NAME.in(landedTable.peers().names()))
                .fetchOptional(0, Instant.class);
    }

    public void insertExport(LandedTable landedTable, Export export) {
        LandedExport landed = export.landed();
        ChangeLogTable changeLog = landedTable.getChangeLog();
        boolean isFileExport = landedTable.source().isFileExport();
        Optional<String> knownKeys = landed.isComplete() && !isFileExport ? Optional.of("{(,)}") : landed.keyRange();
        SQL landedRows = changeLog.selectLanded(landed.extractIds());
        SqlFile rows = changeLog.formatSql(
                !landed.isDirect()
                        ? landedTable.statistics().hasLandingRows() ? "{incoming}" : "(table {change_log} limit 0)"
                        : landedTable.statistics().hasLandingRows()
                                ? "(table {change_log} union all {incoming})"
                                : "{change_log}");
        transaction.execute(landedTable
                .readSql(getClass(), "insert_export.sql")
                .with("export_id", export.id())
                .with("extract_ids", landed.extractIds().toArray(Integer[]::new))
                .with("batch_id", batch.id())
                .with("export_time", export.time())
                .with("is_time_stated", landed.isDated())
                .with("newest_event_time", export.newestEvent())
                .with("is_snapshot", isFileExport && landed.isComplete())
                .with("known_keys", knownKeys.orElse(null))
                .with("rows", rows.with("incoming", landedRows).toSql())
                .toSql());
    }

    /** Advances the newest event of an export whose file was delivered again, unchanged, with newer files. */
    public void advanceNewestEvent(int exportId, Instant newestEvent) {
        transaction
                .update(EXPORT)
                .set(EXPORT.NEWEST_EVENT, DSL.greatest(EXPORT.NEWEST_EVENT, DSL.val(newestEvent, EXPORT.NEWEST_EVENT)))
                .where(EXPORT.EXPORT_ID.eq(exportId))
                .execute();
    }

    /** The first published snapshot that is later than {@code export} and of the same series. */
    public Optional<Snapshot> findSnapshotAfter(Export export, PeerSources peers) {
        return transaction
                .fetchOptional(
                        "select export_id, export_time from ({0}) as snapshot where export_time > {1} limit 1",
                        selectSeriesSnapshots(export, peers), DSL.inline(export.time()))
                .map(row -> new Snapshot(row.get(0, int.class), row.get(1, Instant.class)));
    }

    public static SQL selectSeriesSnapshots(Export export, PeerSources peers) {
        return peers.bindTo(SqlFile.of(ExportRepository.class, "series_snapshots.sql"))
                .with("export_id", export.id())
                .toSql();
    }
}
