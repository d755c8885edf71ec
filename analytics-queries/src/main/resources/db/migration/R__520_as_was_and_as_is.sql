-- A payment references the customer's version at its time (as-was, Type 2). Joining on the durable key to the current
-- version gives the as-is view, which is all that a Type 1 dimension offers.
create or replace function analytics.revenue_both_ways(first_day date, last_day date, only_store bigint)
returns table (country text, city text, tier text, as_was numeric, as_is numeric)
language sql stable parallel safe as $$
with customer_revenue as materialized (
    select customer_key, sum(revenue) as revenue
    from analytics.payments(first_day, last_day, only_store)
    group by customer_key
)

select historical_version.country, historical_version.city, historical_version.membership_tier, customer_revenue.revenue, 0.00
from customer_revenue
inner join dw.dim_customer as historical_version using (customer_key)
union all
select current_version.country, current_version.city, current_version.membership_tier, 0.00, customer_revenue.revenue
from customer_revenue
inner join dw.dim_customer as historical_version using (customer_key)
left join dw.dim_customer as current_version on current_version.customer_id = historical_version.customer_id and current_version.is_current
$$;
comment on function analytics.revenue_both_ways is 'Revenue by the customer''s version when paying, and by the current one.';

drop function if exists analytics.cities;
create function analytics.cities(first_day date default null, last_day date default null, only_store bigint default null)
returns table (city text, country text, revenue_as_was numeric, revenue_as_is numeric, difference numeric)
language sql stable parallel safe as $$
select analytics.label(city), analytics.label(country), sum(as_was), sum(as_is), sum(as_is) - sum(as_was)
from analytics.revenue_both_ways(first_day, last_day, only_store)
group by 1, 2
order by 3 desc, 1, 2
$$;
comment on function analytics.cities is 'Revenue by the customer''s city as it was, against as it is now.';

drop function if exists analytics.tiers;
create function analytics.tiers(first_day date default null, last_day date default null, only_store bigint default null)
returns table (tier text, revenue_as_was numeric, revenue_as_is numeric, difference numeric)
language sql stable parallel safe as $$
select analytics.label(tier), sum(as_was), sum(as_is), sum(as_is) - sum(as_was)
from analytics.revenue_both_ways(first_day, last_day, only_store)
group by 1
order by 2 desc, 1
$$;
comment on function analytics.tiers is 'Revenue by the customer''s membership tier as it was, against as it is now.';
