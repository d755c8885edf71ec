-- The call list against ranking by days since the last rental, on three past days of a simulated chain.
-- One row per ranking. Each picks 100 open accounts, knowing only what had happened by the day.
-- A customer has left who then rents nothing for 120 days.
with days as materialized (
    select analytics.today() - days_back as day from unnest(array[121, 213, 305]) as days_back
),

regulars as materialized (
    select day, customer_id from days cross join analytics.churn_signals(day)
),

stages as materialized (
    select day, customer_id, day - last_rental as days_away
    from days
    cross join analytics.lifecycle(day)
    where stage in ('new', 'active', 'dormant')
),

open_accounts as materialized (
    select day, customer_id from days cross join analytics.customers_on(day, null) where is_active
),

customers as materialized (
    select *, (day, customer_id) in (select * from regulars) as is_regular
    from stages
    where (day, customer_id) in (select * from open_accounts)
),

picks as materialized (
    select 'call list' as ranking, day, customer_id, days_away, ordinality as place
    from days
    cross join analytics.churn_risk(day) with ordinality
    union all
    select 'days away: regulars', day, customer_id, days_away, row_number() over (partition by day order by days_away desc, customer_id)
    from customers
    where is_regular
    union all
    select 'days away: anyone', day, customer_id, days_away, row_number() over (partition by day order by days_away desc, customer_id)
    from customers
    union all
    select 'by lot: regulars', day, customer_id, days_away, row_number() over (partition by day order by md5(customer_id::text))
    from customers
    where is_regular
),

outcomes as (
    select
        ranking,
        days_away,
        (
            select count(*) filter (where rental_date_key between dw.date_key(day + 1) and dw.date_key(day + 120)) = 0
            from dw.dim_customer as version
            inner join dw.fact_rental using (customer_key)
            where version.customer_id = picks.customer_id
        ) as has_left,
        (
            select sum(revenue) filter (where payment_date_key between dw.date_key(day - 364) and dw.date_key(day))
            from dw.dim_customer as version
            inner join dw.fact_payment using (customer_key)
            where version.customer_id = picks.customer_id
        ) as paid_before
    from picks
    where place <= 100
)

select
    ranking,
    count(*) as calls,
    count(*) filter (where has_left) as leavers,
    coalesce(sum(paid_before) filter (where has_left), 0) as leavers_yearly_revenue,
    sum(days_away) as days_away
from outcomes
group by ranking
order by ranking
