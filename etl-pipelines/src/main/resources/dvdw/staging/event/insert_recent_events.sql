-- Inserts the newest events of the rows that are not deleted, except times over a day after their load time.
insert into etl.recent_event (table_name, row_key, column_name, event_time)
select {table_name}, {leading_key}, column_name, event_time
from {latest}
cross join lateral (values {event_values}) as event (column_name, event_time)
where {is_candidate}
    and etl_state <> 'deleted'
    and event_time >= {floor}
    and etl.trusted(event_time, etl_load_time) is not null
order by event_time desc, {leading_key} desc
limit {max_count}
