-- Versions that leave a gap in their member's history, or overlap another.
-- dimension: uniqueness
-- severity: block
-- threshold: 0
-- advice: Run `dvdw rebuild` to recompute all Type 2 history from staging.
with versions as not materialized (
    select 'customer' as member, customer_id as id, effective_date, expiry_date from {dim_customer} as customer
    union all
    select 'employee', staff_id, effective_date, expiry_date from {dim_staff} as staff
    union all
    select 'disc', inventory_id, effective_date, expiry_date from {dim_copy} as copy
    union all
    select 'film rate', film_id, effective_date, expiry_date from {dim_film_rate} as rate
),

version_with_neighbors as (
    select
        *,
        lag(expiry_date, 1, dw.beginning_of_time()) over history as previous_expiry,
        lead(effective_date, 1, dw.end_of_time()) over history as next_start
    from versions
    -- Skips unbounded versions, which most members have, to avoid sorting them. A second version then has no predecessor.
    where (effective_date, expiry_date) <> (dw.beginning_of_time(), dw.end_of_time())
    window history as (partition by member, id order by effective_date)
)

select *
from version_with_neighbors
where effective_date <> previous_expiry
    or expiry_date <> next_start
