package dvdw.api.snapshot;

import dvdw.warehouse.SqlFile;
import java.util.List;
import org.jooq.DSLContext;

/** A store's natural key and display name. */
public record StoreLabel(long id, String name) {
    /** All stores, including closed ones, ordered by name. */
    public static List<StoreLabel> fetchAll(DSLContext transaction) {
        return transaction
                .fetch(SqlFile.of(StoreLabel.class, "stores.sql").toSql())
                .map(row -> new StoreLabel(row.get("store_id", long.class), row.get("name", String.class)));
    }
}
