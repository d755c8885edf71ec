-- Counts the rows that a stale export has appended although a snapshot with later events lacks them.
select count(*), min({leading_key})
from {latest} as staged
where etl_extract_id = any({extract_ids})
    and etl_batch_id = {batch_id}
    and etl_state = 'present'
    and not {leading_key} <@ (
        select range_intersect_agg(row_keys) from ({snapshots}) as snapshot where newest_event > {newest_event_time}
    )
