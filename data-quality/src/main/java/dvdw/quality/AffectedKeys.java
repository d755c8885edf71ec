package dvdw.quality;

import org.jooq.Table;

/**
 * The rows of one dimension or fact table that a load has recomputed.
 *
 * @param tableName the table in the schema {@code dw}
 * @param keyColumn the column that identifies those rows, named alike in that table and in {@code keys}
 * @param keys a relation with each affected key, readable in the load's transaction
 * @param isFullRefresh whether every row was recomputed, so that no join with {@code keys} is needed
 */
public record AffectedKeys(String tableName, String keyColumn, Table<?> keys, boolean isFullRefresh) {}
