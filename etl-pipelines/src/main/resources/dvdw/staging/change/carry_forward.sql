-- An absent value is inherited from the previous change, which may now be a late-arriving row.
-- One row per change whose inherited values differ from its stored ones.
create temporary table completed_row as
with timeline as (
    select
        staged.*,
        case when row_number() over changes > 1 then staged.etl_absent_columns || extract.absent_columns end as absent_columns
    from {change_log} as staged
    inner join changed_key using ({key})
    inner join etl.extract on extract_id = etl_extract_id
    where etl_changed_at is not null
    window changes as (partition by {key} order by etl_changed_at, etl_extract_id, etl_line)
),

completed as (
    select
        {key},
        {carried_columns},
        {audit_columns},
        row({value_columns})::text as stored_values,
        lead(etl_changed_at) over changes as next_changed_at
    from timeline
    where ({key}) in (select {key} from timeline where absent_columns <> '{}')
    window changes as (partition by {key} order by etl_changed_at, etl_extract_id, etl_line)
)

select *
from completed
where row({value_columns})::text <> stored_values
