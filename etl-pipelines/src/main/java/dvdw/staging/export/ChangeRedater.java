package dvdw.staging.export;

import static java.util.stream.Collectors.joining;

import dvdw.model.SourceTable;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Moves dimension changes that an incorrect future date had postdated back to their real time, once that date is
 * corrected. Only {@code etl_changed_at} is updated. Facts are not redated, because only their order matters.
 */
public final class ChangeRedater {
    private final DSLContext transaction;
    private final List<SourceTable> tables;
    private boolean hasRedatedChanges;

    public ChangeRedater(DSLContext transaction, List<SourceTable> tables) {
        this.transaction = transaction;
        this.tables = tables;
    }

    /** If true, the dimensions must be rebuilt from the whole change log. */
    public boolean hasRedatedChanges() {
        return hasRedatedChanges;
    }

    /** Redates the undated exports that are ahead of {@code asOf}, and their changes. Returns whether there were any. */
    public boolean redateToAsOf(@Nullable Instant asOf) {
        if (asOf == null) {
            return false;
        }
        SQL misdatedExports = SqlFile.of(ChangeRedater.class, "misdated_exports.sql")
                .with("as_of", asOf)
                .toSql();
        if (transaction.fetch("{0} limit 1", misdatedExports).isEmpty()) {
            return false;
        }
        String batchEvents = tables.stream()
                .filter(table -> !table.eventColumns().isEmpty())
                .map(table -> transaction.renderInlined(new ChangeLogTable(table)
                        .readSql(getClass(), "newest_event_by_batch.sql")
                        .with("as_of", asOf)
                        .toSql()))
                .collect(joining("union all"));
        transaction.execute(SqlFile.of(ChangeRedater.class, "redate_exports.sql")
                .with("batch_events", DSL.raw(batchEvents))
                .with("misdated_exports", misdatedExports)
                .with("as_of", asOf)
                .toSql());
        tables.forEach(table -> redateChanges(table, asOf));
        return true;
    }

    public void redateChanges(SourceTable table, Instant asOf) {
        var changeLog = new ChangeLogTable(table);
        if (table.eventColumns().isEmpty()
                && transaction.execute(changeLog
                                .readSql(getClass(), "redate_changes.sql")
                                .with("as_of", asOf)
                                .toSql())
                        > 0) {
            changeLog.rebuildSupersededTable(transaction);
            hasRedatedChanges = true;
        }
    }
}
