-- Closes the entries whose row a complete read of their source neither returned nor rejected again.
-- Staged keys are handled by corrected_by_key.sql, which distinguishes deleted rows from retained ones.
with entry as materialized (
    select
        entry.*,
        extract.extract_id,
        extract.source_name,
        -- The fault's entries close together, and older ones may have no checksum.
        max((select row_checksum from etl.error_log where error_log.error_id = entry.error_id))
            over (partition by fault_id, extract.source_name) as row_checksum
    from etl.error_entry as entry
    inner join etl.extract using (batch_id, table_name, place)
    where table_name = {table_name} and closed_batch_id is null
),

missing_entry as (
    select error_id
    from entry
    -- A database source counts rows with no key as key -1.
    cross join lateral (select coalesce(row_key, -1) as {key}, row_checksum) as staged
    where {is_in_read_range}
        and source_name = (select source_name from etl.extract where extract_id = {extract})
        and fault_id not in (select fault_id from entry where extract_id >= {extract})
        and not (has_complete_key and exists (select from {change_log} as stored where stored.{key} = entry.row_key))
)

update etl.error_log
set closed_batch_id = {batch}
where error_id in (table missing_entry)
