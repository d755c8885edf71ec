-- One row per cohort (month of first rental) and later month up to today, including months with zero retention.
drop function if exists analytics.cohorts;
create function analytics.cohorts(as_of date default null, only_store bigint default null)
returns table (
    cohort date, months_later integer, cohort_size bigint, customers bigint, retention_percent numeric, is_part_month boolean
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    today date := analytics.today(as_of);
begin
return query
with active_months as (
    select distinct customer_key, rental_date_key / 100 as month_key from analytics.rentals(null, today, null)
),

by_customer as (
    select min(month_key) as cohort_key, array_agg(distinct month_key) as month_keys
    from active_months
    inner join analytics.versions_of_customers_on(today, only_store) as customer using (customer_key)
    group by customer.customer_id
),

cohort_activity as materialized (
    select analytics.month_named(cohort_key) as cohort, analytics.month_named(month_key) as month, count(*) as customers
    from (select cohort_key, unnest(month_keys) as month_key from by_customer) as months
    group by cohort_key, month_key
)

select
    first_month.cohort,
    activity_month.month_number::integer - 1,
    first_month.customers,
    coalesce(cohort_activity.customers, 0),
    analytics.percent(coalesce(cohort_activity.customers, 0), first_month.customers),
    analytics.month_of(activity_month.month, 1) - 1 > today
from cohort_activity as first_month
cross join analytics.months(first_month.cohort, today) with ordinality as activity_month (month, month_number)
left join cohort_activity on cohort_activity.cohort = first_month.cohort and cohort_activity.month = activity_month.month
where first_month.month = first_month.cohort
order by 1, 2;
end
$$;
comment on function analytics.cohorts is 'Of the customers who first rented in a month, how many rented in each month since.';
