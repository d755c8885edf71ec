-- Reinterprets the times that were written without an offset in the session's time zone instead of the old one.
-- An effective time shifts with its last_update or, if it is an export time, with the events and file names behind it.
with shifted as (
    select
        staged.ctid as row_id,
        source_columns,
        source_types,
        case
            when etl_changed_at = dw.beginning_of_time() then etl_changed_at
            when etl_changed_at = last_update and not ({is_last_update_local}) then etl_changed_at
            when etl_changed_at is distinct from last_update and 'timestamptz' = any(source_types) then etl_changed_at
            else (etl_changed_at at time zone {old_zone})::timestamptz
        end as changed_at,
        row_number() over changes as change_number,
        {key}
    from {log} as staged
    inner join etl.extract on extract_id = etl_extract_id
    window changes as (partition by {key} order by etl_changed_at, etl_extract_id, etl_line)
),

-- If only some changes of a key shift, one that would precede an earlier change follows it by microseconds instead.
ordered as (
    select
        row_id,
        source_columns,
        source_types,
        {old_zone} as old_zone,
        case
            when changed_at < max(changed_at) over earlier_changes
                then max(changed_at) over earlier_changes + change_number * interval '1 microsecond'
            else changed_at
        end as changed_at
    from shifted
    window earlier_changes as (partition by {key} order by change_number rows between unbounded preceding and 1 preceding)
)

update {log} as staged
set etl_changed_at = changed_at,
    {assignments}
from ordered
where staged.ctid = row_id
