-- One row per file of a table at a location: its last published extract.
select distinct on (file_name)
    {name_prefix} || file_name as place,
    digest,
    row_count,
    export_id,
    export_time,
    min(export_id) over (partition by file_name, split_part(digest, '/', 1)) as first_export_id
from etl.extract
inner join etl.export using (export_id, table_name, source_name)
-- The name has its source as a prefix only since the table has had several sources.
cross join lateral (
    select case when starts_with(place, source_name || ': ') then substr(place, length(source_name) + 3) else place end
) as file (file_name)
where table_name = {table_name} and source_location = {location} and source_name <> all({peer_sources})
order by file_name, extract_id desc
