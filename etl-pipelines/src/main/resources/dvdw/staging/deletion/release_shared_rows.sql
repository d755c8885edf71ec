-- Records that the source has dropped its missing shared rows. One that a peer still has is not missing.
-- The others are deleted when the last of their sources dropped them, whichever source is loaded last.
with released as (
    update etl.shared_row
    set dropped_at = (select coalesce(export_time, dw.beginning_of_time()) from etl.export where export_id = {export_id})
    where {is_current} and table_name = {table_name} and source_name = {source_name}
        and row_key in (select array[{key}] from missing_row where is_shared)
),

peer_row as (
    select row_key, bool_or(dropped_at is null) as is_held, max(dropped_at) as dropped_at
    from etl.shared_row
    where table_name = {table_name} and source_name <> {source_name}
        and row_key in (select array[{key}] from missing_row where is_shared)
    group by row_key
),

postponed as (
    update missing_row
    set etl_changed_at = dropped_at
    from peer_row
    where row_key = array[{key}] and not is_held and dropped_at > etl_changed_at
)

delete from missing_row
using peer_row
where row_key = array[{key}] and is_held
