package dvdw.transform;

import dvdw.model.Bridge;
import java.util.List;
import org.jooq.impl.DSL;

/** Replaces the links and weights of each affected owner. The SQL is in {@code bridge/}. */
record BridgeMerge(Bridge bridge, BatchRange range) {
    TransformationPlan createPlan() {
        SqlTemplate sql = SqlTemplate.EMPTY
                .with("bridge", bridge.table())
                .with("affected_keys", bridge.affectedKeys())
                .with(
                        "links",
                        DSL.unquotedName("staging", "clean_" + bridge.links().name()))
                .with("owners", bridge.owner().table())
                .with("affected_owners", bridge.owner().affectedKeys())
                .with("members", bridge.member().table())
                .withColumn("owner_key", bridge.owner().surrogateKey())
                .withColumn("owner_id", bridge.owner().naturalKey())
                .withColumn("member_key", bridge.member().surrogateKey())
                .withColumn("member_id", bridge.member().naturalKey());
        return new TransformationPlan(
                range.isRebuild()
                        ? sql.renderStatements("bridge/affected_owners.sql", "bridge/delete_all_links.sql")
                        : sql.renderStatements("bridge/affected_owners.sql"),
                List.of(),
                sql.renderStatements("bridge/delete_links.sql"),
                sql.renderStatements("bridge/insert_links.sql"));
    }
}
