-- A key becomes shared when a source sends it and its latest change is another source's. One row per such key.
-- A source that is not a peer has been replaced, and no longer has the row.
insert into etl.shared_row
select
    {table_name},
    array[{key}],
    source_name,
    to_jsonb(staged),
    case when etl_state = 'deleted' or source_name <> all({peer_sources}) then etl_changed_at end
from {latest} as staged
inner join etl.extract on extract_id = etl_extract_id
where source_name <> all({source_name}::text || {former_names})
    and exists (select from {incoming} as incoming where {same_key})
    and not exists (select from etl.shared_row where table_name = {table_name} and row_key = array[{key}])
