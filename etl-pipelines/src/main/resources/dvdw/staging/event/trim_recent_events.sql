-- Deletes all but a table's newest stored events.
delete from etl.recent_event
where ctid = any(array(
    select ctid from etl.recent_event where table_name = {table_name} order by event_time desc offset {max_count}
))
