-- Decides which incoming rows are appended to the change log, and their effective times.
-- One row per distinct incoming row of a changed key.
create temporary table classified_row as
with compared as ({compared_rows}),

classified as (
    select
        *,
        is_current_state and may_revert and {leading_key} <@ {stale_keys} as may_be_stale,
        -- Two stores' exports may both contain a dimension member, but not a fact: its new value is a correction.
        is_current_state and may_revert and (is_reversal or not {has_events}) and (
            {leading_key} <@ {later_keys} - {stale_keys}
            or (is_tied and has_preceding_source)
            or lags_behind_peer
            -- Two stores' exports have the same date, and the other store's has the later event.
            or exists (
                select
                from etl.export as this_export
                inner join etl.export as other using (table_name, export_time, is_time_stated)
                where this_export.export_id = compared.export_id
                    and is_time_stated
                    and other.source_name <> all(this_export.source_name || {peer_sources})
                    and other.newest_event > this_export.newest_event
                    and other.row_keys @> {leading_key}
                    and not {is_as_of_given}
            )
        ) as is_skipped,
        case
            when is_current_state then not (
                has_same_row and (newest_incoming_update > greatest(updated_at, baseline_changed_at)) is not true
            )
            else not is_in_history
        end is not false and {has_required_values} and not is_ignored as is_new,
        case
            when not is_current_state then updated_at
            when baseline_changed_at is null and updated_at is not distinct from newest_incoming_update
                then coalesce(updated_at, dw.beginning_of_time())
            when updated_at > baseline_changed_at and updated_at = newest_incoming_update then updated_at
            -- A change that a daily export dated starts at midnight, like the next day's date-only last_update.
            when updated_at = baseline_changed_at and updated_at = newest_incoming_update and updated_at > baseline_updated_at
                then staging.just_after(baseline_changed_at, etl_load_time)
            when precedes_deletion or (is_tied and may_revert) then baseline_changed_at
            -- Only later exports contain the baseline, so it starts with them, and this row covers the earlier period.
            when not is_observed and baseline_changed_at <= export_time then greatest(baseline_changed_at, newest_incoming_update)
            when not is_observed then coalesce(newest_incoming_update, dw.beginning_of_time())
            else staging.just_after(greatest(export_time, baseline_changed_at, newest_incoming_update), etl_load_time)
        end as effective_time
    from compared
)

select
    *,
    is_new and is_skipped is not true as is_appended,
    -- A conflict loser gets the effective time of the winner, which sorts after it by line number.
    first_value(case when is_new and is_skipped is not true then effective_time end)
        over (partition by {key}, updated_at order by etl_extract_id desc, etl_line desc) as etl_changed_at
from classified
