-- One row per event that no peer loaded, in the columns of etl.recent_event.
-- Empty, without a scan of the change log, unless an export of this source had an event after the given time.
(
    select
        {table_name} as table_name,
        {leading_key} as row_key,
        event.*,
        ({leading_key}, event.column_name) in (
            select row_key, column_name from etl.recent_event where table_name = {table_name} and is_outlier
        ) as is_outlier
    from {latest}
    cross join lateral (values {event_values}) as event (column_name, event_time)
    where etl_state <> 'deleted'
        and etl.trusted(event.event_time, etl_load_time) is not null
        and etl_extract_id not in (select extract_id from etl.extract where source_name = any({peer_sources}))
        and exists (
            select from etl.export
            where table_name = {table_name}
                and source_name <> all({peer_sources})
                and coalesce(newest_event, export_time) > {newest_event_time}
        )
)
