-- One row per month and pair of stages: how many customers began the month in one and ended it in the other.
-- Customers appear from the month of their first rental, when they come from "never".
drop function if exists analytics.lifecycle_flow;
create function analytics.lifecycle_flow(as_of date default null, only_store bigint default null)
returns table (month date, from_stage text, to_stage text, customers bigint)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    today date := analytics.today(as_of);
    new_days integer := analytics.setting('new_days');
    active_days integer := analytics.setting('active_days');
    dormant_days integer := analytics.setting('dormant_days');
    month_ends date[] := array(
        select least(analytics.month_of(month, 1) - 1, today)
        from analytics.months(analytics.month_of(analytics.first_known(null), -1), today) as month
    );
begin
return query
with customer_months as (
    -- width_bucket is a binary search: here for the month of the first rental, below for the last rental by a day.
    select rental_dates, generate_series(width_bucket(rental_dates[1] - 1, month_ends) + 1, cardinality(month_ends)) as month_index
    from analytics.rental_days(today, only_store) as customer (customer_id, rental_dates)
),

month_boundaries as (
    select month_index, rental_dates[1] as first_rental,
        rental_dates[width_bucket(month_ends[month_index - 1], rental_dates)] as last_rental_at_start,
        rental_dates[width_bucket(month_ends[month_index], rental_dates)] as last_rental_at_end
    from customer_months
    offset 0
),

transitions as (
    select
        month_index,
        analytics.stage(month_ends[month_index - 1], first_rental, last_rental_at_start, new_days, active_days, dormant_days) as from_stage,
        analytics.stage(month_ends[month_index], first_rental, last_rental_at_end, new_days, active_days, dormant_days) as to_stage,
        count(*) as customers
    from month_boundaries
    group by 1, 2, 3
)

select analytics.month_of(month_ends[month_index]), from_stage, to_stage, customers
from transitions
order by month_index, from_stage, to_stage;
end
$$;
comment on function analytics.lifecycle_flow is 'Transitions between lifecycle stages, by month.';

create or replace function analytics.rental_days(last_day date, only_store bigint)
returns table (customer_id bigint, days date[])
language sql stable parallel safe as $$
select customer.customer_id, array_agg(calendar.full_date order by calendar.full_date)
from analytics.rentals(null, last_day, null) as rental
inner join analytics.versions_of_customers_on(last_day, only_store) as customer using (customer_key)
inner join dw.dim_date as calendar on calendar.date_key = rental.rental_date_key
group by customer.customer_id
$$;
comment on function analytics.rental_days is 'The days of each customer''s rentals, in order.';
