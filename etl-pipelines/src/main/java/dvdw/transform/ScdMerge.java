package dvdw.transform;

import static dvdw.schema.etl.Tables.TYPE2_TEMPLATE;
import static dvdw.transform.SqlFragments.getStagingTable;
import static dvdw.transform.SqlFragments.getTemporaryTable;

import dvdw.model.Dimension;
import dvdw.model.SourceTable;
import dvdw.model.WarehouseModel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.Table;
import org.jooq.impl.DSL;

/**
 * The slowly changing dimension merge of all dimensions. The SQL is in {@code scd/}.
 *
 * <p>It recomputes each affected member's versions from its whole timeline, and merges the difference into the table.
 * So a late, repeated or out-of-order change is no special case.
 */
record ScdMerge(WarehouseModel model, Dimension dimension, BatchRange range) {
    private static final List<Field<?>> STATUS_COLUMNS = List.of(TYPE2_TEMPLATE.IS_INFERRED, TYPE2_TEMPLATE.IS_DELETED);
    private static final List<Field<?>> VERSION_COLUMNS = List.of(
            TYPE2_TEMPLATE.EFFECTIVE_DATE,
            TYPE2_TEMPLATE.EXPIRY_DATE,
            TYPE2_TEMPLATE.VERSION,
            TYPE2_TEMPLATE.IS_CURRENT);

    /** The temporary table of the versions that this batch revised, each with the time from which it did. */
    static Table<?> getRevisedVersions(Dimension dimension) {
        return getTemporaryTable("revised", dimension);
    }

    TransformationPlan createPlan() {
        SqlTemplate sql = createTemplate();
        List<Query> findAffectedKeys =
                new ArrayList<>(SqlFragments.buildAffectedKeys(dimension, dimension.naturalKey(), listKeyQueries(sql)));
        findAffectedKeys.addAll(sql.renderStatements("scd/create_revised_versions.sql"));
        if (range.isRebuild()) {
            findAffectedKeys.addAll(sql.renderStatements("scd/delete_obsolete_members.sql"));
        }
        return new TransformationPlan(
                findAffectedKeys,
                dimension.isType2() ? computeType2Rows(sql) : computeType1Rows(sql),
                sql.renderStatements("scd/delete_versions.sql"),
                sql.renderStatements("scd/write_versions.sql"));
    }

    private List<Query> computeType2Rows(SqlTemplate sql) {
        return sql.with("valid_from", DSL.sql("state.valid_from"))
                .with("expected_versions", addCodeColumn(sql.renderSubquery("scd/type2_versions.sql")))
                .renderStatements("scd/timeline.sql", "scd/match_versions.sql", "scd/insert_revised_versions.sql");
    }

    /** The timeline has one state per member, which is its only version. */
    private List<Query> computeType1Rows(SqlTemplate sql) {
        return sql.with("valid_from", DSL.sql("null"))
                .with(
                        "expected_versions",
                        addCodeColumn(DSL.sql("table {0}", getTemporaryTable("timeline", dimension))))
                .renderStatements("scd/timeline.sql", "scd/match_versions.sql");
    }

    private QueryPart addCodeColumn(QueryPart versions) {
        return dimension
                .findCodeColumn()
                .<QueryPart>map(code -> DSL.sql(
                        "select *, etl.key_code({0}, {1}) as {2} from ({3}) as member_version",
                        DSL.inline(dimension.source().name()),
                        dimension.naturalKey().getUnqualifiedName(),
                        code.getUnqualifiedName(),
                        versions))
                .orElse(versions);
    }

    private List<QueryPart> listKeyQueries(SqlTemplate sql) {
        List<QueryPart> queries = new ArrayList<>();
        queries.add(DSL.sql(
                "({0})",
                model.readSql(dimension.name() + "/touched.sql")
                        .with("since", range.firstBatchId())
                        .toSql()));
        for (SourceTable referencing : dimension.referencingTables()) {
            queries.add(sql.with("referencing_table", getStagingTable(referencing))
                    .renderSubquery("scd/referenced_keys.sql"));
        }
        return queries;
    }

    private SqlTemplate createTemplate() {
        List<Field<?>> naturalKey = List.of(dimension.naturalKey());
        List<Field<?>> codeColumns = dimension.findCodeColumn().stream().toList();
        List<Field<?>> attributes = concat(dimension.type1(), dimension.type2());
        List<Field<?>> memberColumns = concat(concat(concat(naturalKey, codeColumns), attributes), STATUS_COLUMNS);
        boolean isType2 = dimension.isType2();
        return SqlTemplate.EMPTY
                .with("dimension", dimension.table())
                .with("source_table", getStagingTable(dimension.source()))
                .with("is_in_batch_range", range.buildCondition())
                .with(
                        "timeline_query",
                        model.readSql(dimension.name() + "/timeline.sql").toSql())
                .with("affected_keys", dimension.affectedKeys())
                .with("timeline", getTemporaryTable("timeline", dimension))
                .with("existing", getTemporaryTable("existing", dimension))
                .with("expected", getTemporaryTable("expected", dimension))
                .with("revised", getRevisedVersions(dimension))
                .withColumn("surrogate_key", dimension.surrogateKey())
                .withColumn("natural_key", dimension.naturalKey())
                .withColumns(
                        "version_key",
                        isType2 ? concat(naturalKey, List.of(TYPE2_TEMPLATE.EFFECTIVE_DATE)) : naturalKey)
                .withColumns("attributes", attributes)
                .withColumns("type1_columns", dimension.type1())
                .withColumns("type2_columns", concat(dimension.type2(), STATUS_COLUMNS))
                .withColumns("columns", isType2 ? concat(memberColumns, VERSION_COLUMNS) : memberColumns);
    }

    private static List<Field<?>> concat(List<Field<?>> first, List<Field<?>> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
