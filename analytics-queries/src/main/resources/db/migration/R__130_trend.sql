create or replace function analytics.by_day(first_day date, last_day date, only_store bigint)
returns table (date_key integer, rentals bigint, revenue numeric)
language sql stable parallel safe as $$
select rental_date_key, count(*), null from analytics.rentals(first_day, last_day, only_store) group by rental_date_key
union all
select payment_date_key, 0, sum(revenue) from analytics.payments(first_day, last_day, only_store) group by payment_date_key
$$;
comment on function analytics.by_day is 'One row for each day''s rentals, and one for its revenue.';

-- One row per month, including months without transactions. Two complete months are compared in full. If the data or
-- the period covers only part of either, the same days of both are compared.
drop function if exists analytics.trend;
create function analytics.trend(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    month date, is_part_month boolean, rentals bigint, revenue numeric,
    rentals_mom_percent numeric, revenue_mom_percent numeric, rentals_yoy_percent numeric, revenue_yoy_percent numeric
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    data_start date := analytics.first_known(null);
    period_start date := analytics.first_known(first_day);
    period_end date := analytics.last_known(last_day);
    prior_month_start date := analytics.month_of(first_day, -1);
    prior_year_end date := least(analytics.month_of(last_day, -11), prior_month_start) - 1;
begin
return query
with daily_facts as (
    select * from analytics.by_day(prior_month_start, last_day, only_store)
    union all
    select * from analytics.by_day(analytics.month_of(first_day, -12), prior_year_end, only_store)
    where first_day is not null
),

daily as materialized (
    select calendar.full_date, calendar.month_start, calendar.day, daily_totals.rentals, daily_totals.revenue
    from (select date_key, sum(rentals) as rentals, sum(revenue) as revenue from daily_facts group by date_key) as daily_totals
    inner join dw.dim_date as calendar using (date_key)
),

-- Payments can be dated outside the date range of the rentals. Their months are included, so that the total matches.
monthly as (
    select
        month,
        coalesce(sum(rentals), 0)::bigint as rentals,
        coalesce(sum(revenue), 0.00) as revenue,
        period_start > month or period_end < analytics.month_of(month, 1) - 1 as is_partial
    from (
        select month_start as month, rentals, revenue
        from daily
        where full_date between coalesce(first_day, full_date) and coalesce(last_day, full_date)
        union all
        select month, null, null from analytics.months(period_start, period_end) as month
        where period_start <= period_end
    ) as daily_rows
    group by month
),

month_pairs as (
    select
        month,
        months_back,
        prior_month,
        not is_partial and data_start <= prior_month as is_full_comparison,
        greatest(period_start - month, data_start - prior_month, 0) + 1 as from_day,
        least(
            period_end - month + 1, analytics.month_of(month, 1) - month, analytics.month_of(prior_month, 1) - prior_month
        ) as to_day
    from monthly
    cross join (values (1), (12)) as lags (months_back)
    cross join analytics.month_of(month, -months_back) as prior_month
),

pair_totals as (
    select
        month,
        months_back,
        is_full_comparison,
        coalesce(sum(daily.rentals) filter (where compared_month = month), 0) as rentals,
        coalesce(sum(daily.revenue) filter (where compared_month = month), 0) as revenue,
        sum(daily.rentals) filter (where compared_month = prior_month) as prior_rentals,
        sum(daily.revenue) filter (where compared_month = prior_month) as prior_revenue
    from month_pairs
    cross join unnest(array[month, prior_month]) as compared_month
    inner join daily on daily.month_start = compared_month and (is_full_comparison or daily.day between from_day and to_day)
    group by month, months_back, is_full_comparison
),

-- A partial comparison without rentals is not representative: Sakila's June has twice the rentals of its May, but none
-- on the days that both cover.
percent_changes as (
    select
        month,
        months_back,
        analytics.change(rentals, prior_rentals) as rentals,
        analytics.change(revenue, prior_revenue) as revenue
    from pair_totals
    where is_full_comparison or rentals > 0
)

select
    monthly.month,
    coalesce(is_partial and period_start < analytics.month_of(monthly.month, 1) and period_end >= monthly.month, false),
    monthly.rentals,
    monthly.revenue,
    month_over_month.rentals,
    month_over_month.revenue,
    year_over_year.rentals,
    year_over_year.revenue
from monthly
left join percent_changes as month_over_month on month_over_month.month = monthly.month and month_over_month.months_back = 1
left join percent_changes as year_over_year on year_over_year.month = monthly.month and year_over_year.months_back = 12
order by monthly.month;
end
$$;
comment on function analytics.trend is 'Rentals and revenue by month, against the month before and the year before.';
