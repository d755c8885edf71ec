-- Facts read this table, also when no member is affected.
create temporary table {revised} ({surrogate_key} integer, since timestamptz) on commit drop;
