-- The baseline rows that a source with peers has: the shared ones that it has not dropped, and the others that no peer loaded.
(
    select staged.*, shared.is_held is not null as is_shared
    from {baseline} as staged
    left join (
        select row_key, bool_or(source_name = {source_name} and dropped_at is null) as is_held
        from etl.shared_row
        where table_name = {table_name}
        group by row_key
    ) as shared on row_key = array[{key}]
    where coalesce(shared.is_held, etl_extract_id not in (select extract_id from etl.extract where source_name = any({peer_sources})))
)
