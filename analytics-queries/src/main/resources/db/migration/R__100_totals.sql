-- One row: the totals to which every breakdown of the same period sums.
drop function if exists analytics.totals;
create function analytics.totals(first_day date default null, last_day date default null, only_store bigint default null)
returns table (rentals bigint, revenue numeric, customers bigint, trading_days bigint, rentals_paid_outside bigint)
language sql stable parallel safe as $$
with rental_totals as (
    select coalesce(sum(rentals), 0)::bigint as rentals, count(*) as trading_days
    from (select count(*) as rentals from analytics.rentals(first_day, last_day, only_store) group by rental_date_key) as by_day
),

customer_totals as (
    select count(distinct customer_id) as customers
    from dw.dim_customer
    where customer_key in (select customer_key from analytics.rentals(first_day, last_day, only_store))
),

payment_totals as (
    select coalesce(sum(revenue), 0.00) as revenue from analytics.payments(first_day, last_day, only_store)
),

-- Revenue is attributed to the payment date, so these rentals have no revenue in the period.
unpaid_rentals as materialized (
    select rental_id
    from analytics.rentals(first_day, last_day, only_store) as rental
    where (first_day is not null or last_day is not null)
        and not exists (select from analytics.payments(first_day, last_day, null) where rental_id = rental.rental_id)
),

paid_outside_period as (
    select count(distinct rental_id) as rentals from dw.fact_payment inner join unpaid_rentals using (rental_id)
)

select rental_totals.rentals, payment_totals.revenue, customer_totals.customers, rental_totals.trading_days, paid_outside_period.rentals
from rental_totals, customer_totals, payment_totals, paid_outside_period
$$;
comment on function analytics.totals is 'The totals of a period.';
