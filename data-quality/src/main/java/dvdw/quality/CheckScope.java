package dvdw.quality;

import static dvdw.schema.etl.Tables.BATCH;
import static dvdw.schema.etl.Tables.TABLE_LOAD;

import dvdw.schema.etl.enums.BatchStatus;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Resolves table placeholders such as {@code {fact_rental}}: to one batch's rows, or to the whole table. */
public final class CheckScope {
    // Row limits of {newest_fact_...}. They bound the cost of the warnings that join large tables.
    private static final int FULL_LOAD_SAMPLE_SIZE = 20_000;
    private static final int INCREMENTAL_LOAD_SAMPLE_SIZE = 5_000;

    private static final Pattern TABLE_PLACEHOLDER =
            Pattern.compile("(?:newest_(?=fact))?((?:dim|fact)_\\w+)|staged_(\\w+)");

    /** @param sampleSize the number of rows that {@code sql} selects, if that is only a sample of the batch */
    record Subquery(String sql, boolean isEmpty, OptionalInt sampleSize) {
        static Subquery of(String fromClause) {
            return new Subquery("(select * from " + fromClause + ")", false, OptionalInt.empty());
        }

        static Subquery emptyOf(String table) {
            return new Subquery(of(table + " where false").sql, true, OptionalInt.empty());
        }

        Subquery limitToHighestKeys(String keyColumn, int rowCount) {
            String sample = of(sql + " as fact order by " + keyColumn + " desc limit " + rowCount).sql;
            return new Subquery(sample, false, OptionalInt.of(rowCount));
        }
    }

    private final @Nullable Integer batchId;
    private final boolean isWholeWarehouse;
    private final Map<String, Subquery> batchRowsByPlaceholder = new HashMap<>();
    private final Set<String> existingTables = new HashSet<>();

    private CheckScope(@Nullable Integer batchId, boolean isWholeWarehouse) {
        this.batchId = batchId;
        this.isWholeWarehouse = isWholeWarehouse;
    }

    /** All published data. Checks that compare a load with earlier ones evaluate the last published load. */
    public static CheckScope ofWarehouse() {
        return new CheckScope(null, true);
    }

    public static CheckScope ofRebuild(int batchId) {
        return new CheckScope(batchId, true);
    }

    /** The rows that a load has staged and recomputed in {@code transaction}, for the tables that the checks read. */
    public static CheckScope ofLoad(
            DSLContext transaction, int batchId, List<AffectedKeys> affectedKeys, CheckRegistry checks) {
        var scope = new CheckScope(batchId, false);
        scope.existingTables.addAll(transaction
                .fetch("select schemaname || '.' || tablename from pg_tables where schemaname in ('dw', 'staging')")
                .getValues(0, String.class));
        List<String> placeholders =
                checks.all().stream().flatMap(Check::listPlaceholders).toList();
        boolean isFirstBatch = !transaction.fetchExists(BATCH, BATCH.STATUS.eq(BatchStatus.published));
        for (AffectedKeys affected : affectedKeys) {
            String table = affected.tableName();
            if (placeholders.contains(table) || placeholders.contains("newest_" + table)) {
                scope.addAffectedRows(transaction, affected, isFirstBatch || affected.isFullRefresh());
            }
        }
        for (var load : transaction.fetch(TABLE_LOAD, TABLE_LOAD.BATCH_ID.eq(batchId))) {
            if (load.getRowsLoaded() + load.getRowsDeleted() + load.getRowsRetained() > 0) {
                String table = load.getTableName();
                scope.batchRowsByPlaceholder.put(
                        "staged_" + table, Subquery.of("staging." + table + " where etl_batch_id = " + batchId));
            }
        }
        return scope;
    }

    private void addAffectedRows(DSLContext transaction, AffectedKeys affected, boolean isFullLoad) {
        if (!transaction.fetchExists(affected.keys())) {
            return;
        }
        String table = affected.tableName();
        String keyColumn = affected.keyColumn();
        String fromClause;
        if (isFullLoad) {
            // Excludes the unknown member, which has no natural key and belongs to no batch.
            fromClause = "dw." + table + " where " + keyColumn + " is not null";
        } else {
            // Materialized, because many checks read these rows.
            fromClause = "checked_" + table;
            transaction.execute("create temporary table " + fromClause + " on commit drop as select stored.* from dw."
                    + table + " as stored join " + transaction.render(affected.keys()) + " using (" + keyColumn + ")");
        }
        Subquery rows = Subquery.of(fromClause);
        batchRowsByPlaceholder.put(table, rows);
        if (table.startsWith("fact_")) {
            int sampleSize = isFullLoad ? FULL_LOAD_SAMPLE_SIZE : INCREMENTAL_LOAD_SAMPLE_SIZE;
            boolean exceedsSampleSize = transaction
                    .fetch("select 1 from " + fromClause + " offset " + sampleSize + " limit 1")
                    .isNotEmpty();
            batchRowsByPlaceholder.put(
                    "newest_" + table, exceedsSampleSize ? rows.limitToHighestKeys(keyColumn, sampleSize) : rows);
        }
    }

    /** Null for the published warehouse. */
    @Nullable
    Integer batchId() {
        return batchId;
    }

    boolean isWholeWarehouse() {
        return isWholeWarehouse;
    }

    /** The subquery that replaces {@code placeholder}; empty if it is not a table placeholder. */
    Optional<Subquery> resolveTable(String placeholder) {
        Matcher match = TABLE_PLACEHOLDER.matcher(placeholder);
        if (!match.matches()) {
            return Optional.empty();
        }
        String table = match.group(1) != null ? "dw." + match.group(1) : "staging." + match.group(2);
        // A misspelled name must fail in the query. Resolved to an empty table, it would silently disable its check.
        return Optional.of(
                isWholeWarehouse || !existingTables.contains(table)
                        ? Subquery.of(table)
                        : batchRowsByPlaceholder.getOrDefault(placeholder, Subquery.emptyOf(table)));
    }
}
