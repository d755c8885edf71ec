-- One row per error log entry, in source order.
select
    error_id,
    batch_id,
    table_name,
    place,
    line,
    kind::text,
    reason,
    raw_text,
    closed_batch_id,
    dismissed_at,
    dismissed_by
from ({filtered_entries}) as entry
order by table_name, place, line, error_id
