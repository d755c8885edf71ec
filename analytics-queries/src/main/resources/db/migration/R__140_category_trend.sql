-- One row per category; empty unless there are at least six complete months, each with rentals. The measure is the
-- category's proportion of all rentals, which does not depend on seasonal volume.
drop function if exists analytics.category_trend;
create function analytics.category_trend(as_of date default null, only_store bigint default null, level integer default 2)
returns table (
    category text, is_declining boolean, first_month date, last_month date,
    first_share_percent numeric, last_share_percent numeric, falling_pairs_percent numeric
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    period_end date := analytics.month_of(analytics.today(as_of) + 1) - 1;
    period_start date := greatest(
        analytics.month_of(period_end, 1 - analytics.setting('decline_months')::integer),
        analytics.month_of(analytics.first_known(null) - 1, 1)
    );
    month_count integer := (select count(*) from analytics.months(period_start, period_end));
    second_half_start date := analytics.month_of(period_start, month_count / 2);
begin
return query
with by_film as (
    select rental_date_key / 100 as month_key, film_key, count(*) as rentals
    from analytics.rentals(period_start, period_end, only_store)
    group by 1, 2
),

by_category as materialized (
    select analytics.month_named(month_key) as month, bridge.category, sum(rentals * weight) as rentals
    from by_film
    inner join analytics.film_categories(level) as bridge using (film_key)
    group by month_key, bridge.category
),

monthly_totals as (
    select month, sum(rentals) as total from by_category group by month
),

monthly_shares as (
    select month, category, total, coalesce(rentals, 0) as rentals, coalesce(rentals, 0) / total as rental_ratio
    from monthly_totals
    cross join (select distinct category from by_category) as categories
    left join by_category using (month, category)
    where (select count(*) from monthly_totals) = month_count and month_count >= 6
),

-- The proportion of month pairs in which the later month is lower, as in the Mann-Kendall test; robust to one outlier.
monotonicity as (
    select category, avg((later.rental_ratio < earlier.rental_ratio)::integer) as falling_pair_ratio
    from monthly_shares as earlier
    inner join monthly_shares as later using (category)
    where later.month > earlier.month
    group by category
),

period_halves as (
    select
        category,
        max(rental_ratio) filter (where month = period_start) as first_share,
        max(rental_ratio) filter (where month = analytics.month_of(period_end)) as last_share,
        sum(rentals) as rentals,
        sum(rentals) filter (where month < second_half_start) as first_half_rentals,
        sum(total) filter (where month < second_half_start) / sum(total) as first_half_ratio
    from monthly_shares
    group by category
)

select
    category,
    falling_pair_ratio >= 0.8
    and last_share <= 0.9 * first_share
    and analytics.surprise(first_half_rentals::float8, rentals::float8, first_half_ratio::float8) >= 2.5,
    period_start,
    analytics.month_of(period_end),
    analytics.percent(first_share, 1),
    analytics.percent(last_share, 1),
    analytics.percent(falling_pair_ratio, 1)
from period_halves
inner join monotonicity using (category)
order by 2 desc, last_share / nullif(first_share, 0), category;
end
$$;
comment on function analytics.category_trend is 'Each category''s share of rentals over recent months, those in steady decline first.';
