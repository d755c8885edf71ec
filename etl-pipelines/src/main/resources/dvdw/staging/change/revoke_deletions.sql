-- Supersedes a later snapshot's deletion of a row that, as this backfill shows, had only moved to another store.
insert into {change_log} ({change_log_columns})
select {copied_columns}
from classified_row as staged
cross join lateral (
    select incoming.*
    from {change_log} as incoming
    where {same_key} and incoming.etl_changed_at > staged.etl_changed_at
    order by incoming.etl_changed_at, incoming.etl_extract_id desc, incoming.etl_line desc
    limit 1
) as next_change
where staged.is_appended
    and staged.is_last
    and staged.etl_state = 'present'
    and (next_change.etl_state, next_change.etl_line) = ('deleted', 0)
    and next_change.etl_extract_id in (
        select export_id from etl.export where is_snapshot
        except
        select export_id from ({snapshots}) as same_series
    )
