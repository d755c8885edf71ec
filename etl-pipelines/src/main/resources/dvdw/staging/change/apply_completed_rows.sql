-- Applies the inherited values. This batch's rows are unpublished, and are updated. A published row gets a successor.
with updated as (
    update {change_log} as staged
    set ({value_columns}) = row({incoming_value_columns})
    from completed_row as incoming
    where {same_key}
        and staged.etl_batch_id = {batch_id}
        and (staged.etl_changed_at, staged.etl_extract_id, staged.etl_line)
            = (incoming.etl_changed_at, incoming.etl_extract_id, incoming.etl_line)
)

insert into {change_log} ({change_log_columns})
select {successor_columns}
from completed_row as staged
where etl_batch_id <> {batch_id} and (next_changed_at <= etl_changed_at + interval '1 microsecond') is not true
