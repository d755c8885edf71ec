-- The contribution to a source's checksums of the staged rows that its current read has landed again. One row per range.
select
    {range} as key_range,
    count(*) as row_count,
    sum(staged.etl_checksum) as checksum
from {landing} as landed
cross join lateral (
    select etl_checksum
    from {latest}
    where {key} = landed.{key} and etl_checksum is not null
    limit 1
) as staged
where landed.etl_extract_id = (
    select max(extract_id) from etl.extract where source_name = {source_name} and table_name = {table_name}
)
group by 1
