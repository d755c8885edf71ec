-- Moves back the changes that an incorrect date had placed after the as-of, and preserves each key's order.
with change as (
    select
        staged.ctid as row_id,
        {key},
        etl_changed_at,
        last_update,
        export_time,
        row_number() over changes as change_number,
        -- A last_update is wrong if the next change has an earlier one, and is from an export that precedes it.
        (
            etl_changed_at = last_update
            and lead(last_update) over changes < last_update
            and lead(export_time) over changes + interval '1 day' < last_update
        ) is true as has_wrong_update_time
    from {change_log} as staged
    inner join etl.extract on extract_id = etl_extract_id
    inner join etl.export using (export_id)
    where etl_changed_at is not null
        and ({key}) in (select {key} from {change_log} where etl_changed_at > {as_of} + interval '1 day')
    window changes as (partition by {key} order by etl_changed_at, etl_extract_id, etl_line)
),

proposed as (
    select
        *,
        case
            when etl_changed_at <= export_time + interval '1 day' or export_time is null then etl_changed_at
            when has_wrong_update_time then least(export_time, lead(last_update) over changes - interval '1 second')
            when etl_changed_at = last_update then etl_changed_at
            when lag(has_wrong_update_time) over changes then last_update
            else export_time + interval '1 microsecond'
        end as proposed_time
    from change
    window changes as (partition by {key} order by change_number)
),

-- A change that would precede an earlier change of its key follows it by microseconds instead.
ordered as (
    select
        row_id,
        case
            when proposed_time <= max(proposed_time) over earlier_changes
                then max(proposed_time) over earlier_changes + change_number * interval '1 microsecond'
            else proposed_time
        end as changed_at
    from proposed
    window earlier_changes as (partition by {key} order by change_number rows between unbounded preceding and 1 preceding)
)

update {change_log} as staged
set etl_changed_at = changed_at
from ordered
where staged.ctid = row_id and changed_at < etl_changed_at - interval '1 second'
