-- Dimension members that do not have exactly one current, open-ended version.
-- dimension: uniqueness
-- severity: block
-- threshold: 0
-- advice: Run `dvdw rebuild` to recompute all Type 2 history from staging.
with versions as not materialized (
    select 'customer' as member, customer_id as id, effective_date, expiry_date, is_current from {dim_customer} as customer
    union all
    select 'employee', staff_id, effective_date, expiry_date, is_current from {dim_staff} as staff
    union all
    select 'disc', inventory_id, effective_date, expiry_date, is_current from {dim_copy} as copy
    union all
    select 'film rate', film_id, effective_date, expiry_date, is_current from {dim_film_rate} as rate
)

select
    member,
    id,
    count(*) filter (where is_current) as current_versions
from versions
-- Skips unbounded versions, which most members have. If such a member has a second version, version_gaps reports it.
where not (is_current and effective_date = dw.beginning_of_time() and expiry_date = dw.end_of_time())
group by member, id
having count(*) filter (where is_current) <> 1
    or bool_or(is_current <> (expiry_date = dw.end_of_time()))
