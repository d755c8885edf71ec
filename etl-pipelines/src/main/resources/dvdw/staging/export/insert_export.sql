-- Records an export with the set of its keys, which is aggregated in blocks of 65,536 keys to bound the memory.
with this_export as (
    select coalesce({known_keys}::int8multirange, (
        select range_agg(block)
        from (select range_agg(etl.key_range({leading_key})) as block from {rows} as landed group by {leading_key} >> 16) as blocks
    ), '{}') as row_keys
),

previous_export as (
    select row_keys
    from etl.export
    where table_name = {table_name} and export_time <= {export_time}::timestamptz and source_name <> all({peer_sources})
    order by export_time desc, export_id desc
    limit 1
),

linked_extracts as (
    update etl.extract set export_id = {export_id} where extract_id = any({extract_ids})
)

insert into etl.export
select
    {export_id}, {batch_id}, {source_name}, {table_name}, {export_time}::timestamptz, {is_time_stated}, {newest_event_time}::timestamptz,
    {is_snapshot},
    {is_snapshot} or exists (
        select from previous_export
        where etl.count_keys(previous_export.row_keys * this_export.row_keys) >= greatest(10, 0.9 * etl.count_keys(previous_export.row_keys))
    ),
    this_export.row_keys
from this_export
