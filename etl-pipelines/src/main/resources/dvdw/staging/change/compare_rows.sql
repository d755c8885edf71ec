-- Ranks the incoming rows of each changed key, and compares them with its baseline and history. One row per distinct row.
-- All rows of one key are from one export. A key's baseline is its staged state at that export's time.
with incoming_row as (
    select
        incoming.*,
        updated_at,
        max(updated_at) over same_key as newest_incoming_update,
        min({identity_hash}) over same_key <> max({identity_hash}) over same_key as has_several_identities,
        ({event_time} > {outlier_cutoff} and last_update > {outlier_cutoff}) is true as is_outlier
    from {incoming} as incoming
    inner join changed_key using ({key})
    cross join lateral (
        -- In a backfill, a last_update after the next export's time is invalid.
        select case
            when (etl_changed_at > {next_export_time} + interval '1 day') is not true
                then nullif(etl_changed_at, dw.beginning_of_time())
        end
    ) as validated (updated_at)
    window same_key as (partition by {key})
),

ranked as (
    select
        *,
        -- Among the rows whose last_update may be the newest, at its precision, the last line wins.
        row_number() over (
            partition by {key}
            order by
                updated_at is null desc,
                updated_at + coalesce(etl_update_precision * interval '1 second', interval '1 microsecond')
                    > newest_incoming_update desc,
                etl_extract_id desc,
                etl_line desc
        ) = 1 as is_last,
        row_number() over (partition by {key}, updated_at order by etl_extract_id desc, etl_line desc) > 1 as is_conflict_loser,
        row_number() over (partition by {columns}, etl_state order by etl_extract_id desc, etl_line desc) > 1 as is_duplicate
    from incoming_row
)

select
    {completed_columns},
    incoming.last_update, incoming.etl_load_time, incoming.etl_checksum, incoming.etl_line, incoming.etl_extract_id,
    incoming.etl_batch_id, incoming.etl_state, incoming.etl_source_system, incoming.etl_update_precision,
    incoming.etl_utc_offsets, incoming.etl_absent_columns,
    incoming.updated_at, incoming.newest_incoming_update, incoming.is_last, incoming.is_conflict_loser,
    incoming.has_several_identities or baseline.is_different_fact or ({has_events} and sent.is_new_to_source) as may_collide,
    sent.is_new_to_source is true as is_new_to_source,
    (sent.is_ignored and incoming.is_last) is true as is_ignored,
    -- Two peers have sent the key at the same export time, this source for the first time.
    sent.is_new_to_source is true and not {has_events} and baseline.etl_state = 'present'
        and baseline_export.source_name = any({peer_sources})
        and baseline_export.export_time is not distinct from export.export_time as is_tied,
    baseline_export.source_name = any({preceding_sources}) as has_preceding_source,
    export.export_time,
    export.export_id,
    baseline.etl_changed_at as baseline_changed_at,
    baseline.etl_extract_id as baseline_extract_id,
    baseline.etl_line as baseline_line,
    baseline.etl_state as baseline_state,
    baseline.etl_state = 'deleted' and baseline.etl_line = 0 and incoming.is_last and not {is_live}
        and incoming.updated_at > baseline.updated_at and incoming.updated_at < baseline.etl_changed_at as precedes_deletion,
    baseline.updated_at as baseline_updated_at,
    baseline.is_observed,
    incoming.updated_at < baseline.updated_at and baseline.updated_at > export.export_time + interval '1 day' as corrects_update_time,
    -- The missing UTC offset may be the only reason why the row seems older than the baseline.
    incoming.etl_utc_offsets is null
        and baseline.updated_at + baseline.etl_utc_offsets[cardinality(baseline.etl_utc_offsets)] * interval '1 second'
            < staging.end_of_update(incoming.updated_at, incoming.etl_update_precision)
        and not (select is_timezone_set from etl.warehouse) as may_lack_offset,
    -- A row without a soft-delete column does not undo a soft delete, unless it is newer.
    baseline.has_same_row or (
        baseline.etl_state = 'deleted' and baseline.etl_line > 0 and not extract.has_deletion_marker
        and sent.is_new_to_source is not true
        and (incoming.updated_at >= staging.end_of_update(baseline.updated_at, baseline.etl_update_precision)) is not true
    ) as has_same_row,
    history.has_same_row as is_in_history,
    -- The source sends the key for the first time, without a peer's return, or without a peer's change of the same day.
    sent.is_new_to_source is true and baseline.etl_state = 'present' and not baseline.is_different_fact and (
        baseline.clears_event or baseline.etl_changed_at > export.export_time - interval '1 day' and (
            select {same_values}
            from {change_log} as staged
            where {same_key} and staged.etl_changed_at < baseline.etl_changed_at
            order by staged.etl_changed_at desc, staged.etl_extract_id desc, staged.etl_line desc
            limit 1
        )
    ) as lags_behind_peer,
    baseline.clears_event or history.has_same_values as is_reversal,
    -- A row with is_current_state may supersede the baseline even if its last_update is not newer.
    -- A row with an earlier last_update is a late-arriving change, unless the baseline's is known to be wrong.
    incoming.is_last and (
        staging.end_of_update(incoming.updated_at, incoming.etl_update_precision) <= coalesce(baseline.updated_at, history.newest_update)
        and coalesce(
            case when sent.is_new_to_source and baseline.etl_state = 'deleted' then false else sent.is_update_time_usable end,
            not {is_live}
            and (
                case when export.is_time_stated then export.export_time else export.newest_event end > baseline_export.data_end_time
                and (export.is_full or baseline.updated_at > export.export_time + case
                    when export.is_time_stated then interval '1 day' else {outlier_gap}
                end)
            ) is not true
        )
        and baseline.is_outlier is not true
        and (baseline.has_copied_event_time and not history.has_same_row) is not true
    ) is not true as is_current_state,
    -- The row would replace values, and nothing in it shows that it is newer than they are.
    not baseline.has_same_values
        and (baseline.is_outlier and not incoming.is_outlier) is not true
        and (incoming.updated_at >= staging.end_of_update(baseline.updated_at, baseline.etl_update_precision) and not incoming.is_outlier)
            is not true
        and (not baseline.adds_event or history.has_same_values) as may_revert
from ranked as incoming
inner join etl.extract on extract.extract_id = incoming.etl_extract_id
inner join etl.export using (export_id)
left join lateral (
    select
        staged.*,
        etl.trusted(staged.last_update, staged.etl_load_time) as updated_at,
        {same_row} as has_same_row,
        {same_values} as has_same_values,
        {adds_event} as adds_event,
        {clears_event} as clears_event,
        {is_different_fact} as is_different_fact,
        -- The baseline's last_update is a copy of an event time that the incoming row corrects.
        staged.last_update = {event_time} and {has_other_event_time} as has_copied_event_time,
        -- The last_update of an outlier is unreliable.
        {event_time} > {outlier_cutoff} and last_update > {outlier_cutoff} as is_outlier,
        {is_observed} as is_observed
    from {baseline} as staged
    where {same_key}
    limit 1
) as baseline on true
left join lateral (
    select
        export.source_name,
        export_time,
        case when is_time_stated then export_time else coalesce(newest_event, export_time) end as data_end_time
    from etl.extract inner join etl.export using (export_id)
    where baseline.etl_extract_id is not null and extract_id = baseline.etl_extract_id
    limit 1
) as baseline_export on true
left join lateral (
    select is_new_to_source, is_ignored, is_update_time_usable from {sent_rows} as staged where {same_key}
) as sent on true
cross join lateral (
    select
        bool_or({same_row}) as has_same_row,
        bool_or({same_values}) as has_same_values,
        max(etl.trusted(staged.last_update, staged.etl_load_time))
            filter (where staged.etl_changed_at <= baseline.etl_changed_at) as newest_update
    from {change_log} as staged
    where baseline.etl_changed_at is not null and {same_key}
) as history
where not incoming.is_duplicate
