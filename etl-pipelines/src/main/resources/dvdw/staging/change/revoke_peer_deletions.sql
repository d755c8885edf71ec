-- A member that this source now has, and that a peer deleted closer to this export than to the previous one, has moved.
-- Supersedes each such deletion with the state before it, as if this source had been loaded first.
insert into {change_log} ({change_log_columns})
select {copied_columns}
from (
    select distinct on ({key}, etl_changed_at) change.*
    from {change_log} as change
    where ({key}) in (select {key} from sent_row where is_new_to_source)
    order by {key}, etl_changed_at, etl_extract_id desc, etl_line desc
) as incoming
cross join lateral (
    select *
    from {change_log} as staged
    where {same_key} and staged.etl_changed_at < incoming.etl_changed_at
    order by staged.etl_changed_at desc, staged.etl_extract_id desc, staged.etl_line desc
    limit 1
) as staged
where incoming.etl_state = 'deleted'
    and staged.etl_state = 'present'
    and incoming.etl_extract_id in (select extract_id from etl.extract where source_name = any({peer_sources}))
    and incoming.etl_changed_at > all(
        select export_time + ({export_time}::timestamptz - export_time) / 2
        from etl.export
        where table_name = {table_name} and source_name = {source_name} and export_id <> {export_id} and export_time <= {export_time}::timestamptz
    )
