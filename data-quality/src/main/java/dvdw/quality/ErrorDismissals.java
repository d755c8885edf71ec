package dvdw.quality;

import static dvdw.schema.etl.Tables.ERROR_LOG;

import dvdw.warehouse.Failure;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.Collection;
import java.util.Set;
import org.jooq.Condition;
import org.jooq.impl.DSL;

/**
 * Records that a user accepts the warehouse without certain rows or values. A dismissal also applies when a later batch
 * logs the same row for the same reason. Each method returns the number of rows removed from {@code etl.open_error}.
 *
 * @param user recorded as {@code dismissed_by}
 */
public record ErrorDismissals(Warehouse warehouse, Clock clock, String user) {
    /** Dismisses nothing if an id is unknown. An entry that is already closed or dismissed is not changed. */
    public long dismissEntries(Collection<Long> errorIds) {
        Set<Long> knownIds = warehouse
                .dslContext()
                .select(ERROR_LOG.ERROR_ID)
                .from(ERROR_LOG)
                .where(ERROR_LOG.ERROR_ID.in(errorIds))
                .fetchSet(ERROR_LOG.ERROR_ID);
        for (long errorId : errorIds) {
            if (!knownIds.contains(errorId)) {
                throw Failure.usage("The error log has no entry with id " + errorId
                        + ", so nothing was dismissed. `dvdw rejects` lists the ids.");
            }
        }
        return dismissMatching(DSL.field("error_id", Long.class).in(errorIds));
    }

    /** Dismisses the currently open entries of a source table. */
    public long dismissTable(String table) {
        return dismissMatching(DSL.field("table_name", String.class).eq(table));
    }

    private long dismissMatching(Condition isSelected) {
        SqlFile statement = SqlFile.of(ErrorDismissals.class, "dismiss_entries.sql")
                .with("is_selected", isSelected)
                .with("dismissed_at", clock.instant())
                .with("dismissed_by", user);
        return warehouse.inWriteTransaction(
                transaction -> transaction.fetchSingle(statement.toSql()).get(0, long.class));
    }
}
