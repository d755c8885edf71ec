-- One row per Type 2 version. A state starts a version if a Type 2 column differs from the previous state.
-- So does a member's first state, because is_deleted is never null and its lag is.
with state as (
    select
        {natural_key},
        effective_date,
        -- Type 1: every version shows the latest value.
        {type1_columns: last_value(*) over history as *},
        {type2_columns: *},
        (
            {type2_columns: *}
        ) is distinct from (
            {type2_columns: lag(*) over history}
        ) as starts_version
    from {timeline}
    window history as (
        partition by {natural_key} order by effective_date
        rows between unbounded preceding and unbounded following
    )
)

select
    {natural_key},
    {type1_columns: *},
    {type2_columns: *},
    effective_date,
    coalesce(lead(effective_date) over history, dw.end_of_time()) as expiry_date,
    row_number() over history as version,
    lead(effective_date) over history is null as is_current
from state
where starts_version
window history as (
    partition by {natural_key} order by effective_date
    rows between unbounded preceding and unbounded following
)
