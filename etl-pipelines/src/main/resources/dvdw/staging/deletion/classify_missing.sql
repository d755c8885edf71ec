-- The change log is append-only, so a missing row becomes a new row: its last values, marked deleted or retained.
-- A fact was purged, and is retained, if it is old and the source has no fact as old. One row per missing key.
create temporary table classified_missing as
with remaining_facts as materialized (
    select min({event_time}) as oldest_event
    from {baseline} as staged
    where {has_events} and etl_state = 'present' and not exists (select from missing_row as incoming where {same_key})
),

missing_with_purge_flag as (
    select
        staged.*,
        export.export_time,
        (
            {event_time} < export.export_time - {purge_after}
            and {event_time} < coalesce((select oldest_event from remaining_facts), 'infinity')
        ) is true as is_purged
    from missing_row as staged
    inner join etl.export on export_id = {export_id}
    where {is_recorded}
)

select
    {columns},
    case
        when is_out_of_scope or is_purged or {retains_all} then etl_changed_at
        else staging.just_after(greatest(export_time, etl_changed_at), {load_time})
    end as etl_changed_at,
    {load_time}::timestamptz as etl_load_time,
    null::bigint as etl_checksum,
    0::bigint as etl_line,
    {export_id} as etl_extract_id,
    {batch_id} as etl_batch_id,
    case when is_out_of_scope or is_purged or {retains_all} then 'retained' else 'deleted' end::staging.row_state as etl_state,
    {source_system}::text as etl_source_system,
    etl_update_precision,
    etl_utc_offsets,
    null::text[] as etl_absent_columns,
    false as is_new_to_source,
    not is_out_of_scope and is_purged as is_purged,
    not is_out_of_scope and not is_purged as is_voided
from missing_with_purge_flag as staged
