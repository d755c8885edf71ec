package dvdw.transform;

import static dvdw.transform.SqlFragments.getStagingTable;
import static dvdw.transform.SqlFragments.getTemporaryTable;

import dvdw.model.Dimension;
import dvdw.model.Fact;
import dvdw.model.WarehouseModel;
import java.util.ArrayList;
import java.util.List;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.impl.DSL;

/** Replaces the affected rows of a fact table with those that its query selects. The SQL is in {@code fact/}. */
record FactMerge(WarehouseModel model, Fact fact, BatchRange range) {
    TransformationPlan createPlan(DSLContext transaction) {
        SqlTemplate sql = createTemplate();
        if (!transaction.fetchExists(fact.table())) {
            return createFirstLoadPlan(sql);
        }
        return range.isRebuild() ? createRebuildPlan(sql) : createIncrementalPlan(sql);
    }

    private static TransformationPlan createFirstLoadPlan(SqlTemplate sql) {
        return new TransformationPlan(
                sql.renderStatements("fact/all_keys.sql"),
                sql.renderStatements("fact/expected_rows.sql"),
                List.of(),
                sql.renderStatements("fact/insert_rows.sql"),
                true);
    }

    private TransformationPlan createRebuildPlan(SqlTemplate sql) {
        Condition isMissing = DSL.condition(
                "not exists (select from {0} as stored where stored.{1} = expected.{1})",
                fact.table(), fact.key().getUnqualifiedName());
        return new TransformationPlan(
                sql.renderStatements("fact/all_keys.sql"),
                sql.renderStatements("fact/expected_rows.sql"),
                sql.renderStatements("fact/delete_differing.sql"),
                sql.with("is_missing", isMissing).renderStatements("fact/insert_rows.sql"),
                true);
    }

    private TransformationPlan createIncrementalPlan(SqlTemplate template) {
        SqlTemplate sql = template.with("is_affected", buildIsAffected(fact));
        return new TransformationPlan(
                SqlFragments.buildAffectedKeys(fact, fact.key(), listKeyQueries(sql)),
                sql.renderStatements("fact/expected_rows.sql"),
                sql.renderStatements("fact/delete_affected.sql"),
                sql.renderStatements("fact/insert_rows.sql"));
    }

    /** A fact is affected by its own new row, by a revised dimension version, and by an affected parent fact. */
    private List<QueryPart> listKeyQueries(SqlTemplate sql) {
        QueryPart key = fact.key().getUnqualifiedName();
        List<QueryPart> queries = new ArrayList<>();
        queries.add(
                DSL.sql("select {0} from {1} where {2}", key, getStagingTable(fact.source()), range.buildCondition()));
        for (Dimension dimension : fact.type2Dimensions()) {
            queries.add(sql.with("revised", ScdMerge.getRevisedVersions(dimension))
                    .withColumn("surrogate_key", dimension.surrogateKey())
                    .renderSubquery("fact/stale_keys.sql"));
        }
        for (Fact parent : fact.parents()) {
            queries.add(DSL.sql("select {0} from {1} where {2}", key, fact.table(), buildIsAffected(parent)));
        }
        return queries;
    }

    private static Condition buildIsAffected(Fact fact) {
        return DSL.condition("{0} in (select {0} from {1})", fact.key().getUnqualifiedName(), fact.affectedKeys());
    }

    /** By default, every row is affected and none is stored. */
    private SqlTemplate createTemplate() {
        return SqlTemplate.EMPTY
                .with("fact", fact.table())
                .with("source_table", getStagingTable(fact.source()))
                .with("fact_query", model.readSql(fact.name() + ".sql").toSql())
                .with("affected_keys", fact.affectedKeys())
                .with("expected", getTemporaryTable("expected", fact))
                .with("is_affected", DSL.trueCondition())
                .with("is_missing", DSL.trueCondition())
                .withColumn("key", fact.key())
                .withColumn("event_time", fact.eventTime())
                .withColumn("date_key", fact.dateKey())
                .withColumns("columns", List.of(fact.table().fields()));
    }
}
