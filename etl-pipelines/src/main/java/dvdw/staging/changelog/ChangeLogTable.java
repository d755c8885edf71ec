package dvdw.staging.changelog;

import dvdw.model.SourceTable;
import dvdw.warehouse.ClasspathResources;
import dvdw.warehouse.SqlFile;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jooq.DSLContext;
import org.jooq.QueryPart;
import org.jooq.SQL;
import org.jooq.impl.DSL;

/** One table's change log, with its landing table and its table of superseded changes. */
public record ChangeLogTable(SourceTable table) {
    /** The value of {@code dw.beginning_of_time()}: the effective time of a first version that has no update time. */
    public static final Instant BEGINNING_OF_TIME = Instant.parse("1900-01-01T00:00:00Z");

    private static final Map<SourceTable, Map<String, QueryPart>> FRAGMENTS_BY_TABLE = new ConcurrentHashMap<>();

    public String getName() {
        return "staging." + table.name();
    }

    /** The view of each key's last change. */
    public String getLatestViewName() {
        return getName() + "_latest";
    }

    /** Holds a pending batch's rows until they are classified. Unlogged, because a crashed load is simply rerun. */
    public String getLandingTableName() {
        return "etl.landing_" + table.name();
    }

    private String getSupersededTableName() {
        return "etl.superseded_" + table.name();
    }

    public boolean isEmpty(DSLContext sql) {
        return !sql.fetchExists(DSL.table(getName()));
    }

    /** Without the change log's constraints, because a deletion marker may have no value but its key. */
    public void createLandingTable(DSLContext sql) {
        // ALTER TABLE on an existing table would wait for the COPY that is filling it.
        if (sql.fetchValue("select to_regclass(?)::text", getLandingTableName()) == null) {
            sql.execute("create unlogged table " + getLandingTableName() + " as table " + getName()
                    + " with no data; alter table " + getLandingTableName() + " alter etl_state set default 'present'");
        }
    }

    public void dropLandingTable(DSLContext transaction) {
        transaction.execute("drop table if exists " + getLandingTableName());
    }

    /** Removes the rows of a batch that will not be published. */
    public void discardBatch(DSLContext transaction, int batchId) {
        dropLandingTable(transaction);
        transaction.execute("delete from " + getName() + " where etl_batch_id = " + batchId);
    }

    /** The landed rows of these extracts, as a subquery. */
    public SQL selectLanded(List<Integer> extractIds) {
        return DSL.sql(
                "(select * from " + getLandingTableName() + " where etl_extract_id = any({0}))",
                DSL.inline(extractIds.toArray(Integer[]::new)));
    }

    public SqlFile buildAppend(String relation) {
        return readSql(getClass(), "append_rows.sql").with("appended_rows", DSL.raw(relation));
    }

    /**
     * Builds the statement that records superseded changes.
     *
     * @param candidates a relation with the key and position of every change that is not yet superseded
     */
    public SqlFile buildSupersede(QueryPart candidates) {
        return readSql(getClass(), "insert_superseded.sql").with("candidates", candidates);
    }

    /** For the keys in {@code keyTable}, after rows were appended for them. */
    public SqlFile buildSupersedeForKeys(String keyTable) {
        return buildSupersede(
                formatSql("(select staged.* from {latest} as staged inner join " + keyTable + " using ({key}))")
                        .toSql());
    }

    /** Recomputes the table of superseded changes from the change log. */
    public void rebuildSupersededTable(DSLContext transaction) {
        transaction.execute("delete from " + getSupersededTableName());
        recordSuperseded(transaction, buildSupersede(DSL.raw(getName())));
    }

    public void recordSuperseded(DSLContext transaction, SqlFile statement) {
        if (transaction.execute(statement.toSql()) > 0) {
            transaction.execute("call etl.refresh_statistics('" + getSupersededTableName() + "')");
        }
    }

    public void refreshStatistics(DSLContext transaction) {
        transaction.execute("call etl.refresh_statistics('" + getName() + "')");
    }

    /** The name of the key's first column, which is its only column except in a link table. */
    public String getLeadingKeyName() {
        return table.keyColumns().getFirst().name();
    }

    /** The SQL file beside {@code owner}, with this table's fragments bound. */
    public SqlFile readSql(Class<?> owner, String fileName) {
        return formatSql(ClasspathResources.readText(owner, fileName));
    }

    /** Binds this table's fragments in a query or predicate that is too short for a file. */
    public SqlFile formatSql(String text) {
        return new SqlFile(text, getFragments());
    }

    private Map<String, QueryPart> getFragments() {
        return FRAGMENTS_BY_TABLE.computeIfAbsent(table, _ -> {
            Map<String, QueryPart> fragments = new HashMap<>();
            new ColumnFragments(table).toMap().forEach((name, text) -> fragments.put(name, DSL.raw(text)));
            fragments.put("table_name", DSL.inline(table.name()));
            fragments.put("change_log", DSL.raw(getName()));
            fragments.put("latest", DSL.raw(getLatestViewName()));
            fragments.put("superseded", DSL.raw(getSupersededTableName()));
            fragments.put("landing", DSL.raw(getLandingTableName()));
            return Map.copyOf(fragments);
        });
    }
}
