-- The keys of the published exports whose data extends past a time, as an int8multirange.
(
    select coalesce(range_agg(row_keys), '{}')
    from etl.export
    where table_name = {table_name}
        and batch_id < {batch_id}
        and source_name <> all({peer_sources})
        and case when is_time_stated then export_time else coalesce(newest_event, export_time) end > {time}
)
