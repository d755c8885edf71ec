package dvdw.quality;

import static dvdw.schema.etl.Tables.ERROR_LOG;
import static dvdw.schema.etl.Tables.EXTRACT;

import dvdw.warehouse.SqlFile;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/**
 * Closes the entries of the error log whose rows a batch corrects or deletes. Call it within the transaction that
 * publishes the batch, so that a refused batch closes nothing.
 */
public final class ErrorLogResolver {
    private static final List<String> CORRECTION_RULES =
            List.of("corrected_by_key.sql", "corrected_by_position.sql", "corrected_before_publication.sql");

    private final DSLContext transaction;
    private final int batchId;
    private final String table;
    /** The source's columns. The first is the error log's {@code row_key}. */
    private final List<Field<Object>> columns;

    private final QueryPart landing;

    private ErrorLogResolver(DSLContext transaction, int batchId, String table) {
        this.transaction = transaction;
        this.batchId = batchId;
        this.table = table;
        this.columns = transaction
                .fetch(
                        "select attname from pg_attribute where attrelid = ?::regclass and attnum > 0"
                                + " and not attisdropped and not starts_with(attname, 'etl_') order by attnum",
                        "staging." + table)
                .map(column -> DSL.field(DSL.name(column.get(0, String.class))));
        // A batch that landed no row has no landing table.
        this.landing = transaction.fetchValue("select to_regclass(?)::text", "etl.landing_" + table) != null
                ? DSL.name("etl", "landing_" + table)
                : DSL.sql("(select * from {0} where false)", DSL.name("staging", table));
    }

    /** Call after all tables are staged, and before their landing tables are dropped. */
    public static void closeCorrectedEntries(DSLContext transaction, int batchId) {
        List<String> tables = transaction
                .selectDistinct(EXTRACT.TABLE_NAME)
                .from(EXTRACT)
                .where(EXTRACT.BATCH_ID.eq(batchId))
                .andExists(DSL.selectOne().from(ERROR_LOG).where(isUnclosedIn(EXTRACT.TABLE_NAME)))
                .fetch(EXTRACT.TABLE_NAME);
        if (!tables.isEmpty()) {
            // Without statistics on this batch's entries, the planner would choose a quadratic nested loop.
            transaction.execute("analyze etl.error_log (batch_id, table_name, place, line, row_key, closed_batch_id)");
        }
        tables.forEach(table -> new ErrorLogResolver(transaction, batchId, table).applyRules());
    }

    /**
     * Closes the entries whose rows were deleted from a complete source before they were ever staged.
     *
     * @param extractId a complete and current read of the table, already staged
     * @param isInReadRange the rows that the read covers, as a condition on the first key column and the {@code row_checksum} of the alias {@code staged}
     */
    public static void closeDeletedEntries(
            DSLContext transaction, int batchId, String table, int extractId, Condition isInReadRange) {
        if (transaction.fetchExists(ERROR_LOG, isUnclosedIn(DSL.val(table)))) {
            transaction.execute(new ErrorLogResolver(transaction, batchId, table)
                    .loadStatement("close_missing.sql")
                    .with("extract", extractId)
                    .with("is_in_read_range", isInReadRange)
                    .toSql());
        }
    }

    private static Condition isUnclosedIn(Field<String> table) {
        return ERROR_LOG.TABLE_NAME.eq(table).and(ERROR_LOG.CLOSED_BATCH_ID.isNull());
    }

    private void applyRules() {
        transaction.execute(loadStatement("anchor_entries.sql").toSql());
        transaction.execute(loadStatement("unclosed_entries.sql").toSql());
        transaction.execute(loadStatement("expected_lines.sql").toSql());
        for (String rule : CORRECTION_RULES) {
            transaction.execute(loadStatement("close_faults.sql")
                    .with("corrected_faults", loadStatement(rule).toSql())
                    .toSql());
        }
        transaction.execute("drop table ordered_extract, unclosed_entry, later_extract, expected_line");
    }

    private SqlFile loadStatement(String file) {
        return SqlFile.of(ErrorLogResolver.class, file)
                .with("batch", batchId)
                .with("table_name", table)
                .with("change_log", DSL.name("staging", table))
                .with("landing", landing)
                .with("columns", DSL.list(columns))
                .with("key", columns.getFirst());
    }
}
