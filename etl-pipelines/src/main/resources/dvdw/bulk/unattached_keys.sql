-- The primary key indexes that have been rebuilt, but not yet attached to a constraint.
-- One row per index, with the statement that attaches it.
select format('alter table %s add primary key using index %I', indrelid::regclass, relname)
from pg_index
inner join pg_class on pg_class.oid = indexrelid
where relnamespace = 'dw'::regnamespace
    and relname like '%\_pkey'
    and not indisprimary
    and not exists (select from pg_locks where relation = indrelid and pid <> pg_backend_pid())
