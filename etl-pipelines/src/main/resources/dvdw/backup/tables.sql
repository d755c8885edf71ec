-- One row per table of a backup, each after the tables that it references.
with recursive depth (table_oid, level) as (
    select oid, 0
    from pg_class
    where relkind = 'r'
        and relnamespace::regnamespace::text in ('staging', 'etl', 'dw', 'analytics')
        and relname not in ('dvdw_schema_history', 'deferred_index')

    union

    select conrelid, level + 1
    from depth
    inner join pg_constraint on contype = 'f' and confrelid = table_oid and conrelid <> confrelid
    where level < 20
)

select format('%s.%I', relnamespace::regnamespace, relname)
from depth
inner join pg_class on pg_class.oid = table_oid
where relnamespace::regnamespace::text in ('staging', 'etl', 'dw', 'analytics')
group by relnamespace, relname
order by max(level), 1
