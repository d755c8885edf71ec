-- Moves each identity column's sequence past the restored rows. One row per column, holding the statement.
select format(
    'select setval(%L, coalesce(max(%I), 0) + 1, false) from %I.%I',
    pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name),
    column_name, table_schema, table_name
)
from information_schema.columns
where table_schema in ('staging', 'etl', 'dw', 'analytics') and is_identity = 'YES'
