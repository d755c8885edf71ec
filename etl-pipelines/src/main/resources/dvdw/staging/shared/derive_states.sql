-- One row per affected member and time at which its observed values may have changed.
-- The changes that other sources staged take part, because they supply the values that the observations lack.
create temporary table member_state as
with logged as (
    select
        staged.ctid as row_id,
        {key},
        is_denormalized as is_observation,
        coalesce(etl_changed_at, etl.trusted(last_update, etl_load_time), dw.beginning_of_time()) as observed_at,
        hash_record_extended(row({value_columns}, etl_state, is_denormalized), 0) as value_hash,
        etl_line > 0 and etl_batch_id = max(etl_batch_id) over (partition by {key}, etl_checksum) as is_current
    from {change_log} as staged
    inner join changed_key using ({key})
    inner join etl.extract on extract_id = etl_extract_id
    where case when is_denormalized then etl_checksum is not null else etl_changed_at is not null end
),

-- Of several values at one time, as in a sheet without times of day, the one that appeared last is the newest.
dated as (
    select *, min(observed_at) over (partition by {key}, value_hash) as first_observed_at
    from logged
    where is_current or not is_observation
),

sequenced as (
    select
        row_id,
        is_observation,
        observed_at,
        row_number() over timeline as position,
        value_hash = lag(value_hash) over timeline as is_repeat
    from dated
    window timeline as (partition by {key} order by observed_at, is_observation, first_observed_at, value_hash)
),

candidate as (
    select
        staged.*,
        is_observation,
        observed_at,
        position,
        coalesce(etl_absent_columns, '{}') || extract.absent_columns as absent_columns
    from sequenced
    inner join {change_log} as staged on staged.ctid = row_id
    inner join etl.extract on extract_id = etl_extract_id
    where is_repeat is not true
),

completed as (
    select
        {key},
        {completed_values},
        observed_at as etl_changed_at,
        last_update, etl_load_time, etl_extract_id, etl_state, etl_source_system, etl_update_precision, etl_utc_offsets,
        etl_absent_columns, etl_checksum, etl_line,
        is_observation,
        lead(observed_at) over earlier = observed_at as is_overridden
    from candidate
    window earlier as (partition by {key} order by position), later as (partition by {key} order by position desc)
),

hashed as (
    select *, hash_record_extended(row({value_columns}, etl_state), 0) as value_hash
    from completed
    where is_overridden is not true
)

select
    *,
    is_observation and value_hash is distinct from lag(value_hash) over (partition by {key} order by etl_changed_at) as is_change
from hashed;

analyze member_state ({key}, is_change, is_observation);
