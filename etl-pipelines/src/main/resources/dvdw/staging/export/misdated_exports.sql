-- One row per undated export whose time is over a day after both the as-of and every stated time of its table.
select *
from etl.export as undated
where not is_time_stated
    and export_time > {as_of} + interval '1 day'
    and not exists (
        select from etl.export
        where table_name = undated.table_name and is_time_stated and export_time >= undated.export_time - interval '1 day'
    )
