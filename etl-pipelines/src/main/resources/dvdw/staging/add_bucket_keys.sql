-- Adds the ids of the rows that a source database sent, changed or not, to their buckets. One row per bucket.
with sent_row as (
    select {leading_key} as row_key, etl_checksum from {landing} where etl_extract_id = {extract_id}
    union all
    select {leading_key}, etl_checksum from {change_log} where {is_direct} and etl_extract_id = {extract_id}
    union all
    select row_key, row_checksum
    from etl.error_log
    inner join etl.extract using (batch_id, table_name, place)
    where extract_id = {extract_id} and row_key is not null
)

insert into etl.key_bucket as stored
select {table_name}, {source_name}, {bucket}, array_agg(row_key)
from sent_row
where etl_checksum is not null
group by 3
on conflict (table_name, source_name, bucket) do update
set row_keys = array(select unnest(stored.row_keys) union select unnest(excluded.row_keys))
where not stored.row_keys @> excluded.row_keys
