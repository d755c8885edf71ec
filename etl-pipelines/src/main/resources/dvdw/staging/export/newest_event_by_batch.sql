-- One row per batch: the newest event that it loaded, by the current values of its rows.
select event.batch_id, max(event.event_time)
from {latest} as staged
inner join (select {key}, min(etl_batch_id) as first_batch_id from {change_log} group by {key}) as first_load using ({key})
cross join lateral (values (first_batch_id, {event_time}), (etl_batch_id, {newest_event})) as event (batch_id, event_time)
where etl_state <> 'deleted' and event.event_time <= {as_of}
group by event.batch_id
