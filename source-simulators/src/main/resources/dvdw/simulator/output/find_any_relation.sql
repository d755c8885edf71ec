-- The first user-defined table, view or sequence. No row means that the database is empty.
select relation.oid::regclass
from pg_class as relation
inner join pg_namespace as namespace on namespace.oid = relation.relnamespace
where namespace.nspname <> 'information_schema'
    and namespace.nspname !~ '^pg_'
order by relation.oid
limit 1
