-- One row per key: its state at the time of a backfilled export or, if it had none yet, its first state.
create temporary table baseline_row as
select distinct on ({key}) staged.*
from {change_log} as staged
inner join etl.extract on extract_id = etl_extract_id
left join etl.export using (export_id)
cross join lateral (
    select (export_time > {export_time} and etl_changed_at > {export_time} + interval '1 microsecond') is true
) as change (is_later)
where etl_changed_at is not null and {key_filter}
order by
    {key},
    is_later,
    case when is_later then etl_changed_at end,
    etl_changed_at desc,
    etl_extract_id desc,
    etl_line desc
