package dvdw.bulk;

import static dvdw.schema.etl.Tables.DEFERRED_INDEX;

import dvdw.warehouse.SqlFile;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/**
 * Building an index on a filled table is several times faster than maintaining it row by row. The definitions are
 * stored in a table, so that the next load can rebuild the indexes if this one is killed.
 */
public final class DeferredIndexes {
    private DeferredIndexes() {}

    /** Commit this immediately: dropping an index blocks readers, whereas building one does not. */
    public static void defer(DSLContext transaction, List<String> emptyTables) {
        executeGeneratedStatements(
                transaction,
                SqlFile.of(DeferredIndexes.class, "defer_indexes.sql")
                        .with("tables", emptyTables.toArray(String[]::new)));
    }

    /** Attaching a primary key briefly blocks readers too, so it is done after the load. */
    public static void attachPrimaryKeys(DSLContext sql) {
        executeGeneratedStatements(sql, SqlFile.of(DeferredIndexes.class, "unattached_keys.sql"));
    }

    private static void executeGeneratedStatements(DSLContext sql, SqlFile generator) {
        List<String> generated = sql.fetch(generator.toSql()).getValues(0, String.class);
        if (!generated.isEmpty()) {
            sql.execute(String.join(";\n", generated));
        }
    }

    /** Analyzes last, because an expression index has its own statistics, without which the planner avoids it. */
    public static void buildAndAnalyze(DSLContext transaction, String table) {
        boolean isNewlyIndexed = buildIndexes(transaction, DEFERRED_INDEX.TABLE_NAME.eq(table));
        transaction.execute("call etl.refresh_statistics({0}, {1})", DSL.inline(table), DSL.inline(isNewlyIndexed));
    }

    public static void buildAll(DSLContext transaction) {
        buildIndexes(transaction, DSL.trueCondition());
    }

    private static boolean buildIndexes(DSLContext transaction, Condition filter) {
        List<String> definitions = transaction
                .deleteFrom(DEFERRED_INDEX)
                .where(filter)
                .returning(DEFERRED_INDEX.DEFINITION)
                .fetch(DEFERRED_INDEX.DEFINITION);
        definitions.forEach(transaction::execute);
        return !definitions.isEmpty();
    }
}
