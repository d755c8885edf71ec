-- Stores what the source has sent for each shared key. A backfill does not replace what it sent later.
insert into etl.shared_row as stored
select
    {table_name},
    row_key,
    {source_name},
    sent_row.sent_row,
    case when etl_state = 'deleted' then coalesce({export_time}::timestamptz, dw.beginning_of_time()) end
from sent_row
where not is_ignored or etl_state = 'deleted'
on conflict (table_name, row_key, source_name) do update
set sent_row = excluded.sent_row, dropped_at = excluded.dropped_at
where not {is_backfill} and (stored.dropped_at is null or excluded.dropped_at is null)
