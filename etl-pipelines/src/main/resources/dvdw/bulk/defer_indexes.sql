-- Saves the definitions of the indexes that can be deferred. One row per index, with the statement that drops it.
-- Excludes indexes with dependent objects, and those of a table that another session has locked.
with deferrable_index as (
    select indexrelid, requested.table_name, primary_key.conname
    from unnest({tables}) as requested (table_name)
    inner join pg_index on indrelid = requested.table_name::regclass
    left join pg_constraint as primary_key on conindid = indexrelid and contype = 'p'
    where not exists (select from pg_constraint where conindid = indexrelid and contype <> 'p')
        and not exists (select from pg_depend where refobjid in (indexrelid, primary_key.oid) and deptype = 'n')
        and not exists (select from pg_locks where relation = indrelid and pid <> pg_backend_pid())
),

saved_index as (
    insert into etl.deferred_index (index_name, table_name, definition)
    select indexrelid::regclass::text, table_name, pg_get_indexdef(indexrelid)
    from deferrable_index
)

select
    case when conname is null
        then format('drop index %s', indexrelid::regclass)
        else format('alter table %s drop constraint %I', table_name, conname)
    end
from deferrable_index
