-- The faults that only unpublished batches logged, and whose file or table this batch publishes without them.
-- The entry stays open if its key has never been loaded, because the row is still missing.
select fault_id
from unclosed_entry as entry
group by fault_id, row_key, has_complete_key
having not bool_or(is_published or batch_id = {batch})
    and bool_or((source_name, place) in (select source_name, place from ordered_extract where batch_id = {batch}))
    and (not has_complete_key or (select true from {change_log} where {key} = entry.row_key limit 1))
