-- The newest event of the warehouse that an export lacks. One that the export has with another time is a correction.
select max(event_time)
from {stored_events} as stored_event
where table_name = {table_name}
    and event_time > {newest_event_time}
    and not is_outlier
    and not exists (
        select
        from {incoming} as incoming
        where incoming.{leading_key} = row_key
            and (to_jsonb(incoming) ->> column_name is not null or column_name = any(etl_absent_columns))
    )
