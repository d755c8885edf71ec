-- A backfill has changed some keys. The next export that contained such a key appended nothing if it was unchanged,
-- so its state is appended now, at its own time, as if the exports had been loaded in order.
insert into {change_log} ({change_log_columns})
with appended as materialized (
    select * from {appended_rows} as appended where etl_changed_at is not null
)

select {restored_columns}
from (
    select distinct on ({key}) * from appended order by {key}, etl_changed_at desc, etl_extract_id desc, etl_line desc
) as incoming
cross join lateral (
    select *
    from etl.export
    where table_name = {table_name} and export_time > {export_time} and row_keys @> incoming.{leading_key}
        -- A peer's unchanged row is ignored. The state that it loaded follows only this source's first state.
        and (source_name <> all({peer_sources}) or incoming.is_new_to_source and export_id in (
            select export_id from {change_log} as staged inner join etl.extract on extract_id = staged.etl_extract_id where {same_key}
        ))
    order by export_time, export_id
    limit 1
) as next_export
cross join lateral (
    select staged.*
    from {change_log} as staged
    inner join etl.extract on extract_id = staged.etl_extract_id
    left join etl.export using (export_id)
    where {same_key}
        and staged.etl_changed_at is not null
        and (
            export_time > next_export.export_time
            and staged.etl_changed_at > next_export.export_time + interval '1 microsecond'
        ) is not true
        and not (
            staged.etl_batch_id = {batch_id}
            and staged.etl_extract_id in (select extract_id from etl.extract where export_id = {export_id})
            and (staged.etl_line > 0 or staged.etl_state <> 'present')
        )
    order by staged.etl_changed_at desc, staged.etl_extract_id desc, staged.etl_line desc
    limit 1
) as staged
where (staged.etl_changed_at, staged.etl_extract_id, staged.etl_line)
        < (incoming.etl_changed_at, incoming.etl_extract_id, incoming.etl_line)
    -- Even if loaded in order, a row with an earlier last_update would not have superseded the backfilled one.
    and (
        staging.end_of_update(staged.last_update, staged.etl_update_precision) <= incoming.last_update
        and (
            next_export.source_name = any({peer_sources})
            or (incoming.last_update <= next_export.export_time + interval '1 day' and not next_export.is_full)
        )
    ) is not true
