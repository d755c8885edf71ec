package dvdw.staging.change;

import dvdw.staging.changelog.ChangeLogTable;
import java.time.Instant;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/**
 * The staged states that an export's rows are compared with: the latest or, for a backfill, those at its export time.
 *
 * @param relation a table or view with one row per key
 * @param isObserved a predicate: an export up to that time contained the row {@code staged}
 */
public record Baseline(SQL relation, QueryPart isObserved) {
    public static Baseline ofLatest(ChangeLogTable changeLog) {
        return new Baseline(DSL.raw(changeLog.getLatestViewName()), DSL.trueCondition());
    }

    /**
     * Materializes the states at {@code time} in a temporary table.
     *
     * @param keyFilter a predicate on the change log row {@code staged} that selects the keys to include
     */
    public static Baseline createAt(
            DSLContext transaction, ChangeLogTable changeLog, int exportId, Instant time, QueryPart keyFilter) {
        transaction.execute("drop table if exists baseline_row");
        transaction.execute(changeLog
                .readSql(Baseline.class, "baseline_at.sql")
                .with("export_time", time)
                .with("key_filter", keyFilter)
                .toSql());
        transaction.execute(changeLog
                .formatSql("create index on baseline_row ({key}); analyze baseline_row")
                .toSql());
        return new Baseline(
                DSL.raw("baseline_row"),
                changeLog
                        .readSql(Baseline.class, "is_observed.sql")
                        .with("export_id", exportId)
                        .with("export_time", time)
                        .toSql());
    }
}
