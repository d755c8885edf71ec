package dvdw.staging.change;

import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.changelog.ColumnFragments;
import dvdw.staging.export.Export;
import dvdw.warehouse.SqlFile;
import java.util.Map;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Maintains {@code etl.shared_row}: what each source last sent for the keys that several sources have. A source changes
 * such a row only if it differs from what that source sent before, so sources that disagree do not alternate.
 */
public record SharedRows(StagingContext context) {
    /** Call once, before the source's exports are staged. */
    public void registerSource() {
        if (hasPeers()) {
            context.execute(context.readSql(getClass(), "register_peers.sql"));
        }
    }

    /** Runs {@code appendChanges} while the temporary table {@code sent_row} describes the export's shared keys. */
    public void trackSentRows(Export export, Runnable appendChanges) {
        if (!hasPeers()) {
            appendChanges.run();
            return;
        }
        context.execute(readSql("share_staged_rows.sql", export));
        context.transaction().execute("call etl.refresh_statistics('etl.shared_row')");
        context.execute(readSql("compare_sent_rows.sql", export));
        ChangeLogTable changeLog = context.getChangeLog();
        context.execute(changeLog.formatSql("create index on sent_row ({key}); analyze sent_row"));
        appendChanges.run();
        if (!context.getTable().hasEvents()) {
            revokePeerDeletions(export);
        }
        context.execute(readSql("save_sent_rows.sql", export));
        context.transaction().execute("drop table sent_row");
    }

    /** The table {@code sent_row} or, without peers, an empty relation with the same flags. */
    QueryPart selectSentRows() {
        return hasPeers()
                ? DSL.raw("sent_row")
                : context.readSql(getClass(), "no_sent_rows.sql").toSql();
    }

    private void revokePeerDeletions(Export export) {
        String copiedColumns = new ColumnFragments(context.getTable())
                .buildCopySelectList(Map.of(
                        "etl_changed_at",
                        "incoming.etl_changed_at",
                        "etl_line",
                        "0",
                        "etl_extract_id",
                        String.valueOf(export.id()),
                        "etl_batch_id",
                        String.valueOf(context.batch().id())));
        SqlFile revocation =
                readSql("revoke_peer_deletions.sql", export).with("copied_columns", DSL.raw(copiedColumns));
        if (context.execute(revocation) > 0) {
            ChangeLogTable changeLog = context.getChangeLog();
            changeLog.recordSuperseded(context.transaction(), changeLog.buildSupersedeForKeys("sent_row"));
        }
    }

    private boolean hasPeers() {
        return !context.landedTable().peers().isEmpty();
    }

    private SqlFile readSql(String fileName, Export export) {
        return context.readSql(getClass(), fileName)
                .with(
                        "incoming",
                        context.getChangeLog().selectLanded(export.landed().extractIds()))
                .with("export_id", export.id())
                .with("export_time", export.time())
                .with("is_backfill", export.isBackfill());
    }
}
