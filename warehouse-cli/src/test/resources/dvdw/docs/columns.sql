-- One row per column of each table and view in the warehouse, with the schema, table and column comments.
select
    namespace.nspname as schema_name,
    obj_description(namespace.oid, 'pg_namespace') as schema_comment,
    relation.relname as table_name,
    relation.relkind = 'v' as is_view,
    obj_description(relation.oid, 'pg_class') as table_comment,
    attribute.attname as column_name,
    replace(format_type(attribute.atttypid, attribute.atttypmod), 'timestamp with time zone', 'timestamptz') as type,
    attribute.attnotnull as is_required,
    exists (
        select from pg_index
        where indrelid = relation.oid and indisprimary and attribute.attnum = any(indkey)
    ) as is_key,
    coalesce(
        col_description(relation.oid, attribute.attnum),
        -- A view column inherits the comment of the table column with the same name.
        (
            select min(col_description(dependency.refobjid, dependency.refobjsubid))
            from pg_rewrite as rule
            inner join pg_depend as dependency
                on dependency.classid = 'pg_rewrite'::regclass and dependency.objid = rule.oid
            inner join pg_attribute as source
                on (source.attrelid, source.attnum) = (dependency.refobjid, dependency.refobjsubid)
            where rule.ev_class = relation.oid and source.attname = attribute.attname
        )
    ) as comment
from pg_namespace as namespace
inner join pg_class as relation on relation.relnamespace = namespace.oid
inner join pg_attribute as attribute on attribute.attrelid = relation.oid
where namespace.nspname in ('dw', 'analytics', 'staging', 'etl')
    and relation.relkind in ('r', 'v')
    and relation.relname <> 'dvdw_schema_history'
    and attribute.attnum > 0
    and not attribute.attisdropped
order by
    array_position(array['dw', 'analytics', 'staging', 'etl'], namespace.nspname::text),
    relation.relname collate "C",
    attribute.attnum
