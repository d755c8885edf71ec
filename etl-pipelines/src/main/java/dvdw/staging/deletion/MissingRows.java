package dvdw.staging.deletion;

import dvdw.staging.change.Baseline;
import dvdw.staging.change.StagingContext;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.export.Export;
import dvdw.warehouse.SqlFile;
import org.jooq.QueryPart;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/** The temporary table {@code missing_row}: the rows of {@code baseline} that the export {@code exportId} lacks. */
record MissingRows(StagingContext context, int exportId, Baseline baseline) {
    /** Returns the row count. Each argument is a predicate on the baseline row {@code staged}. */
    int createTable(QueryPart isInScanRange, QueryPart isInExport, QueryPart isOutOfScope) {
        // An export without rows has not created the landing table.
        context.getChangeLog().createLandingTable(context.transaction());
        return context.execute(readSql("missing_rows.sql")
                .with("is_in_scan_range", isInScanRange)
                .with("is_in_export", isInExport)
                .with("is_out_of_scope", isOutOfScope));
    }

    /** For a file export, whose scope is its own series of exports. */
    int createTableForSeries(QueryPart isInScanRange, QueryPart isInExport) {
        SqlFile isOfOtherSeries = readSql("is_of_other_series.sql")
                .with("series", readSql("series_exports.sql").toSql());
        return createTable(isInScanRange, isInExport, exemptSharedRows(isOfOtherSeries.toSql()));
    }

    /** A row that the source shares with a peer is in its scope, whichever of them last changed it. */
    QueryPart exemptSharedRows(QueryPart isOutOfScope) {
        return hasPeers() ? DSL.sql("(not staged.is_shared and ({0}))", isOutOfScope) : isOutOfScope;
    }

    /**
     * Removes the rows that a peer still has.
     *
     * @param isCurrent the export is the source's latest state, so the source no longer has those rows
     */
    void releaseSharedRows(boolean isCurrent) {
        if (hasPeers()) {
            context.transaction().execute("analyze missing_row");
            context.execute(readSql("release_shared_rows.sql").with("is_current", isCurrent));
        }
    }

    private boolean hasPeers() {
        return !context.landedTable().peers().isEmpty();
    }

    /** The number of the source's present rows in the latest state, up to {@code maxCount}. */
    long countPresentRows(long maxCount) {
        return context.fetchRow(context.readSql(getClass(), "count_present_rows.sql")
                        .with("baseline", selectOwnRows(Baseline.ofLatest(context.getChangeLog())))
                        .with("max_count", maxCount))
                .get(0, long.class);
    }

    private SQL selectOwnRows(Baseline rows) {
        return hasPeers()
                ? context.readSql(getClass(), "own_rows.sql")
                        .with("baseline", rows.relation())
                        .toSql()
                : rows.relation();
    }

    void dropTable() {
        context.transaction().execute("drop table missing_row");
    }

    /** A predicate: the landed rows of {@code export} include the key of the row {@code staged}. */
    SQL buildIsLanded(Export export) {
        ChangeLogTable changeLog = context.getChangeLog();
        return changeLog
                .formatSql("exists (select from {incoming} as incoming where {same_key})")
                .with("incoming", changeLog.selectLanded(export.landed().extractIds()))
                .toSql();
    }

    /** A SQL file of this package, with the export and the source's rows of the baseline bound. */
    SqlFile readSql(String fileName) {
        return context.readSql(getClass(), fileName)
                .with("export_id", exportId)
                .with("baseline", selectOwnRows(baseline));
    }
}
