-- An undated export's time is its load's as-of. If a date that has since been corrected had advanced that as-of, the
-- export moves back to the newest event, at its corrected time, that its batch or an earlier one loaded.
with batch_event (batch_id, newest_event) as materialized (
    {batch_events}
),

redated as (
    select
        export_id,
        greatest(
            coalesce((select max(newest_event) from batch_event where batch_id <= misdated.batch_id), {as_of}),
            (
                select max(export_time) from etl.export
                where table_name = misdated.table_name and export_id < misdated.export_id and is_time_stated
            )
        ) as export_time
    from ({misdated_exports}) as misdated
)

update etl.export
set export_time = redated.export_time,
    newest_event = case when newest_event is not null then least(newest_event, redated.export_time) end
from redated
where export.export_id = redated.export_id
