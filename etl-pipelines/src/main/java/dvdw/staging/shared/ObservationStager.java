package dvdw.staging.shared;

import static java.util.stream.Collectors.joining;

import dvdw.model.Column;
import dvdw.staging.change.StagingContext;
import dvdw.staging.change.StagingCounts.Counter;
import dvdw.staging.changelog.ChangeLogTable;
import dvdw.staging.changelog.ColumnFragments;
import dvdw.staging.export.Export;
import dvdw.warehouse.SqlFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/**
 * Stages a denormalized table, whose rows are observations: a member's values at the time of one transaction.
 *
 * <p>The change log keeps each observation without an effective time, under the hash of its source row's key. The
 * changes of each affected member are then derived again from all its observations. So the order of rows, files and
 * loads does not matter, and a corrected row corrects the history.
 */
public record ObservationStager(StagingContext context) {
    public void stageExports(List<Export> exports) {
        exports.forEach(export -> context.exportRepository().insertExport(context.landedTable(), export));
        if (exports.stream().allMatch(export -> export.landed().rowCount() == 0)) {
            return;
        }
        ChangeLogTable changeLog = context.getChangeLog();
        DSLContext transaction = context.transaction();
        // The statistics do not describe the rows that these statements append, and would suggest quadratic joins.
        transaction.execute("set local enable_nestloop = off");
        context.execute(readSql("compare_observations.sql")
                .with(
                        "incoming",
                        changeLog.selectLanded(exports.stream()
                                .flatMap(export -> export.landed().extractIds().stream())
                                .toList()))
                .with(
                        "backfill_ids",
                        exports.stream()
                                .filter(Export::isBackfill)
                                .map(Export::id)
                                .toArray(Integer[]::new)));
        context.execute(readSql("append_observations.sql")
                .with(
                        "observation_columns",
                        copyColumns(Map.of("etl_changed_at", "null", "etl_absent_columns", "null")))
                .with("withdrawal_columns", copyDerivedColumns(Map.of("etl_changed_at", "null"))));
        context.execute(readSql("derive_states.sql").with("completed_values", buildCompletedColumns()));
        context.execute(readSql("replace_changes.sql")
                .with("change_columns", copyDerivedColumns(Map.of("etl_checksum", "null"))));
        changeLog.refreshStatistics(transaction);
        changeLog.recordSuperseded(
                transaction,
                changeLog.buildSupersede(changeLog
                        .formatSql("(select * from {change_log} where ({key}) in (table changed_key))")
                        .toSql()));
        context.counts()
                .add(
                        Counter.APPENDED,
                        context.fetchRow(readSql("count_loaded.sql")).get(0, long.class));
        transaction.execute("drop table new_observation, replaced_observation, changed_key, member_state");
        transaction.execute("reset enable_nestloop");
    }

    private SQL buildCompletedColumns() {
        return DSL.raw(context.getTable().listValueColumns().stream()
                .map(Column::name)
                .map(ObservationStager::buildCompletedColumn)
                .collect(joining(",\n")));
    }

    /** A row that the load derives has line 0, and this batch's id. */
    private SQL copyDerivedColumns(Map<String, String> replacements) {
        Map<String, String> allReplacements = new HashMap<>(replacements);
        allReplacements.put("etl_line", "0");
        allReplacements.put("etl_batch_id", String.valueOf(context.batch().id()));
        return copyColumns(allReplacements);
    }

    private SQL copyColumns(Map<String, String> replacements) {
        return DSL.raw(new ColumnFragments(context.getTable()).buildCopySelectList(replacements));
    }

    private SqlFile readSql(String fileName) {
        return context.readSql(ObservationStager.class, fileName);
    }

    /** An empty cell takes the member's previous value or, if there is none yet, the next. */
    private static String buildCompletedColumn(String name) {
        return """
            case
                when not is_observation then %1$s
                when count(*) filter (where %2$s) over earlier > 0
                    then staging.carry_forward(%1$s, false) filter (where %2$s) over earlier
                else staging.carry_forward(%1$s, false) filter (where %2$s) over later
            end as %1$s""".formatted(
                name, "%s is not null or (not is_observation and '%<s' <> all(absent_columns))".formatted(name));
    }
}
