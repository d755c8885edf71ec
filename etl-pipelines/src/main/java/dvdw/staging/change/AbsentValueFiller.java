package dvdw.staging.change;

import dvdw.staging.changelog.ColumnFragments;
import java.util.Map;
import org.jooq.impl.DSL;

/** Recomputes the absent values of the keys in {@code changed_key}, after a row was inserted into their history. */
record AbsentValueFiller(StagingContext context) {
    /** Returns whether it appended any row. */
    boolean carryValuesForward() {
        if (context.getTable().listValueColumns().isEmpty()) {
            return false;
        }
        int successorCount = 0;
        if (context.execute(context.readSql(getClass(), "carry_forward.sql")) > 0) {
            String successorColumns = new ColumnFragments(context.getTable())
                    .buildCopySelectList(Map.of(
                            "etl_changed_at", "etl_changed_at + interval '1 microsecond'",
                            "etl_line", "0",
                            "etl_batch_id", String.valueOf(context.batch().id())));
            context.transaction().execute("analyze completed_row");
            successorCount = context.execute(context.readSql(getClass(), "apply_completed_rows.sql")
                    .with("successor_columns", DSL.raw(successorColumns)));
        }
        context.transaction().execute("drop table completed_row");
        return successorCount > 0;
    }
}
