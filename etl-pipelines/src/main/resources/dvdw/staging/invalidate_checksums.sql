-- Rows that were staged other than by a source's checksummed read invalidate its checksums.
-- Marks their key ranges or hash buckets, so that the source's next read fetches them again.
with other_source as (
    select
        source_name,
        exists (select from etl.key_bucket where table_name = {table_name} and source_name = checksummed.source_name) as is_hashed
    from (
        select distinct source_name from etl.range_checksum
        where table_name = {table_name} and source_name is distinct from {checksummed_source}
            -- A peer's unchanged rows are ignored, so it need not read them again.
            and source_name <> all({peer_sources})
    ) as checksummed
),

-- Usually there is no other source, and the change log need not be read.
staged_key as (
    select {leading_key} as row_key from {change_log} where etl_batch_id = {batch_id} and exists (table other_source)
),

invalid_range as (
    select source_name, key_range
    from other_source
    inner join etl.range_checksum using (source_name)
    where not is_hashed and table_name = {table_name} and key_range in (select row_key >> {range_bits} from staged_key)
    union
    select source_name, bucket
    from other_source
    inner join etl.key_bucket using (source_name)
    cross join unnest(row_keys) as row_key
    where table_name = {table_name} and row_key in (table staged_key)
)

-- A backfill may have staged the first row of a bucket, which has no checksum yet.
insert into etl.range_checksum (source_name, table_name, key_range, row_count, checksum)
select source_name, {table_name}, key_range, -1, 0
from invalid_range
on conflict (table_name, source_name, key_range) do update set row_count = -1
