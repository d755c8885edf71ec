create or replace function analytics.stage(
    day date, first_rental date, last_rental date, new_days integer, active_days integer, dormant_days integer
) returns text
language sql immutable parallel safe as $$
select case
    when last_rental is null then 'never'
    when day - first_rental <= new_days then 'new'
    when day - last_rental <= active_days then 'active'
    when day - last_rental <= dormant_days then 'dormant'
    else 'churned'
end
$$;
comment on function analytics.stage is 'A customer''s stage on a day, from the first and the last rental by then.';

-- One row per customer. With a store, the customers whose home store it is, with their rentals at any store:
-- a customer who switches stores has not churned.
drop function if exists analytics.lifecycle;
create function analytics.lifecycle(as_of date default null, only_store bigint default null)
returns table (customer_id bigint, stage text, first_rental date, last_rental date, rentals bigint, revenue numeric)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    -- Without rentals, today is null, and any date gives the same result.
    today date := coalesce(analytics.today(as_of), '9000-01-01');
    new_days integer := analytics.setting('new_days');
    active_days integer := analytics.setting('active_days');
    dormant_days integer := analytics.setting('dormant_days');
begin
return query
with by_version as (
    select customer_key, min(rental_date_key) as first_key, max(rental_date_key) as last_key, count(*) as rentals, null as revenue
    from analytics.rentals(null, today, null)
    group by customer_key
    union all
    select customer_key, null, null, 0, sum(revenue) from analytics.payments(null, today, null) group by customer_key
),

by_customer as (
    select
        version.customer_id,
        min(first_day.full_date) as first_rental,
        max(last_day.full_date) as last_rental,
        sum(by_version.rentals)::bigint as rentals,
        sum(by_version.revenue) as revenue
    from by_version
    inner join dw.dim_customer as version using (customer_key)
    left join dw.dim_date as first_day on first_day.date_key = by_version.first_key
    left join dw.dim_date as last_day on last_day.date_key = by_version.last_key
    group by version.customer_id
)

select
    customer.customer_id,
    analytics.stage(today, first_rental, last_rental, new_days, active_days, dormant_days),
    first_rental,
    last_rental,
    coalesce(rentals, 0),
    coalesce(revenue, 0.00)
from analytics.customers_on(today, only_store) as customer
left join by_customer using (customer_id)
where rentals is not null or (customer.customer_id is not null and not customer.is_deleted)
order by customer.customer_id;
end
$$;
comment on function analytics.lifecycle is 'Each customer''s stage, counting only what had happened by the day.';

-- One row per stage, including stages without customers.
drop function if exists analytics.stages;
create function analytics.stages(as_of date default null, only_store bigint default null)
returns table (stage text, customers bigint, share_percent numeric, revenue numeric)
language sql stable as $$
select
    stage,
    count(customer.rentals),
    analytics.percent(count(customer.rentals), sum(count(customer.rentals)) over ()),
    coalesce(sum(customer.revenue), 0.00)
from unnest(array['new', 'active', 'dormant', 'churned', 'never']) with ordinality as stages (stage, sort_order)
left join analytics.lifecycle(as_of, only_store) as customer using (stage)
group by stage, sort_order
order by sort_order
$$;
comment on function analytics.stages is 'The number of customers in each lifecycle stage.';
