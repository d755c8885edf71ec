-- One row per affected key. They are sorted, so that lookups scan an index in order.
create temporary table {affected_keys} on commit drop as
select distinct * from (
{key_queries}
) as candidate ({key})
order by 1;

-- Autovacuum never analyzes a temporary table.
analyze {affected_keys} ({key});
