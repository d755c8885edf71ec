-- One row per table: its newest export time, its newest stated one, and whether the last stated one was prompt.
select
    table_name,
    max(export_time),
    max(export_time) filter (where is_time_stated),
    (
        array_agg(export_time < newest_event + {max_delay_days} * interval '1 day' order by export_id desc)
            filter (where is_time_stated and newest_event is not null)
    )[1] is true
from etl.export
where source_name <> all({peer_sources})
group by table_name
