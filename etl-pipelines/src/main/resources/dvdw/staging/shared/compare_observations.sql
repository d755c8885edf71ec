-- Finds the source rows that are new or corrected. An observation's etl_checksum identifies its source row.

-- One row per distinct landed observation, from the newest export that contains its source row.
create temporary table new_observation as
select distinct on (etl_checksum, content_hash) *
from (
    select
        incoming.*,
        hash_record_extended(row({columns}, etl_state), 0) as content_hash,
        case when export_id = any({backfill_ids}::integer[]) then export_time end as backfill_time,
        rank() over (partition by etl_checksum order by export_time desc nulls last, export_id desc) as recency
    from {incoming} as incoming
    inner join etl.extract on extract_id = etl_extract_id
    inner join etl.export using (export_id)
) as ranked
where recency = 1
order by etl_checksum, content_hash;

analyze new_observation (etl_checksum);

-- One row per current observation of those source rows.
create temporary table replaced_observation as
select *
from (
    select
        staged.*,
        hash_record_extended(row({columns}, etl_state), 0) as content_hash,
        export_time,
        max(etl_batch_id) over (partition by etl_checksum) as last_batch_id
    from {change_log} as staged
    inner join etl.extract on extract_id = etl_extract_id
    inner join etl.export using (export_id)
    where is_denormalized and etl_checksum in (select etl_checksum from new_observation)
) as observation
where etl_batch_id = last_batch_id and etl_line > 0;

analyze replaced_observation (etl_checksum);

-- Leaves out each source row that is unchanged, or that a later export than this backfill has supplied.
with unchanged_row as (
    select etl_checksum
    from (
        select etl_checksum, content_hash, backfill_time, null as export_time from new_observation
        union all
        select etl_checksum, content_hash, null, export_time from replaced_observation
    ) as observation
    group by etl_checksum
    -- Equal hashes on both sides cancel out.
    having bit_xor(content_hash) = 0 or max(backfill_time) < max(export_time)
),

kept as (
    delete from replaced_observation where etl_checksum in (table unchanged_row)
)

delete from new_observation where etl_checksum in (table unchanged_row);
