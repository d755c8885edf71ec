package dvdw.load;

import dvdw.bulk.DeferredIndexes;
import dvdw.warehouse.Warehouse;
import org.jooq.exception.DataAccessException;

/** Maintenance that runs after a batch has ended, outside its transaction. */
final class PostLoadMaintenance {
    private PostLoadMaintenance() {}

    static void runMaintenance(Warehouse warehouse) {
        try {
            DeferredIndexes.attachPrimaryKeys(warehouse.dslContext());
            // The embedded server is rarely up long enough for autovacuum to reclaim the space of dead rows.
            for (Object table : warehouse.dslContext().fetchValues("""
                    select relid::regclass::text from pg_stat_user_tables
                    where schemaname in ('staging', 'etl', 'dw') and n_dead_tup > 10000 + n_live_tup / 5""")) {
                warehouse.dslContext().execute("vacuum (skip_locked) " + table);
            }
        } catch (DataAccessException e) {
            // The batch's result is final. The next load retries the maintenance.
        }
    }
}
