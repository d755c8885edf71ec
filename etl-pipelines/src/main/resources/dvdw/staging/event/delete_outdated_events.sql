-- Deletes the stored events that are older than the floor, or whose rows this batch has changed.
delete from etl.recent_event
where table_name = {table_name}
    and (event_time < {floor} or exists (select from {change_log} where {leading_key} = row_key and etl_batch_id = {batch_id}))
