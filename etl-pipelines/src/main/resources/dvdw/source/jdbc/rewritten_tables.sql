-- The tables that this transaction has locked and that were rewritten, recreated or renamed after its snapshot was taken.
-- TRUNCATE and a rewriting ALTER TABLE are not MVCC-safe: to an older snapshot the table appears empty.
-- pg_class shows the state at the snapshot, while the two functions read the current catalog. One row per table.
select current_state.identity
from pg_locks as table_lock
cross join lateral pg_identify_object('pg_class'::regclass, table_lock.relation, 0) as current_state
left join pg_class as at_snapshot on table_lock.relation = at_snapshot.oid
where table_lock.pid = pg_backend_pid()
    and table_lock.locktype = 'relation'
    -- Lower OIDs are system catalogs.
    and table_lock.relation >= 16384
    and current_state.type in ('table', 'materialized view')
    and (
        at_snapshot.oid is null
        or at_snapshot.relfilenode <> pg_relation_filenode(table_lock.relation)
        or quote_ident(at_snapshot.relname) <> current_state.name
    )
