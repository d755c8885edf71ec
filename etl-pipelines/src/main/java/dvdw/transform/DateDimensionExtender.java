package dvdw.transform;

import static dvdw.schema.etl.Tables.WAREHOUSE;

import dvdw.model.Column;
import dvdw.model.DateDimension;
import dvdw.model.SourceTable;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Extends {@code dim_date} to the years of the batch's events. The SQL is in {@code date/}. */
record DateDimensionExtender(DateDimension dimension, List<SourceTable> sourceTables, BatchRange range) {
    TransformationPlan createPlan(DSLContext transaction) {
        // As a subquery, this would prevent a parallel aggregate.
        boolean isTimezoneSet =
                transaction.fetchValue(DSL.select(WAREHOUSE.IS_TIMEZONE_SET).from(WAREHOUSE));
        List<QueryPart> eventQueries = sourceTables.stream()
                .flatMap(table ->
                        table.eventColumns().stream().map(column -> buildEventQuery(table, column, isTimezoneSet)))
                .toList();
        SqlTemplate sql = SqlTemplate.EMPTY
                .with("affected_keys", dimension.affectedKeys())
                .with("event_queries", SqlFragments.buildUnionAll(eventQueries))
                .with("next_year", DSL.sql("timestamptz '" + range.currentYear().plusYears(1) + "-01-01'"));
        return new TransformationPlan(
                sql.renderStatements("date/missing_years.sql"),
                List.of(),
                List.of(),
                sql.renderStatements("date/insert_days.sql"));
    }

    private QueryPart buildEventQuery(SourceTable table, Column eventTime, boolean isTimezoneSet) {
        return SqlTemplate.EMPTY
                .with("source_table", SqlFragments.getStagingTable(table))
                .with("event_time", DSL.name(eventTime.name()))
                .with("offset_index", DSL.inline(table.timeColumns().indexOf(eventTime) + 1))
                .with("is_timezone_set", DSL.inline(isTimezoneSet))
                .with("is_in_batch_range", range.buildCondition())
                .renderSubquery("date/local_event_times.sql");
    }
}
