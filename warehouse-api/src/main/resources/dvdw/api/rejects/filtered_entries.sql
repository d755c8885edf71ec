-- One row per error log entry that matches a RejectFilter. The planner removes the conditions on null parameters.
select *
from etl.error_entry
where ({table_name} is null or table_name = {table_name})
    and ({batch_id} is null or batch_id = {batch_id})
    and ({includes_resolved} or error_id in (select error_id from etl.open_error))
