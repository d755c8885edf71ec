-- Counts the facts that remain in the source although they are as old as the oldest voided ones.
select count(*)
from (
    select
    from {baseline} as staged
    where etl_state = 'present'
        and not exists (select from missing_row as incoming where {same_key})
        and {event_time} <= (
            select {event_time} from classified_missing where is_voided order by 1 offset {tolerated_count} limit 1
        )
    limit {voided_count}
) as remaining
