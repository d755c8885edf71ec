package dvdw.transform;

import dvdw.model.SourceTable;
import dvdw.model.TargetTable;
import java.util.List;
import org.jooq.Field;
import org.jooq.Query;
import org.jooq.QueryPart;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Names and statements that all transformations share. */
final class SqlFragments {
    private SqlFragments() {}

    static Table<?> getTemporaryTable(String prefix, TargetTable target) {
        return DSL.table(DSL.unquotedName(prefix + "_" + target.name()));
    }

    static Table<?> getStagingTable(SourceTable source) {
        return DSL.table(DSL.unquotedName("staging", source.name()));
    }

    static QueryPart buildUnionAll(List<QueryPart> queries) {
        return queries.stream()
                .reduce((first, second) -> DSL.sql("{0}\nunion all\n{1}", first, second))
                .orElseThrow();
    }

    /** Fills the target's table of affected keys with the distinct results of {@code keyQueries}. */
    static List<Query> buildAffectedKeys(TargetTable target, Field<?> key, List<QueryPart> keyQueries) {
        return SqlTemplate.EMPTY
                .with("affected_keys", target.affectedKeys())
                .withColumn("key", key)
                .with("key_queries", buildUnionAll(keyQueries))
                .renderStatements("affected_keys.sql");
    }
}
