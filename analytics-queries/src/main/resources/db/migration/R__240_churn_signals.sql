-- One row per customer who has not churned and has a baseline: at least four visits in the 300 days before the last
-- 120. A visit is a day with a rental. No row after as_of is read, so the result for a past day is reproducible.
drop function if exists analytics.churn_signals;
create function analytics.churn_signals(as_of date default null, only_store bigint default null)
returns table (
    customer_id bigint, days_away integer, usual_gap float8, recent_gap float8, usual_basket float8, recent_basket float8,
    usual_new_share float8, recent_new_share float8, gap_signal float8, basket_signal float8, drift_signal float8
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    today date := analytics.today(as_of);
    baseline_end date := today - 120;
    baseline_start date := today - 419;
    dormant_days integer := analytics.setting('dormant_days');
begin
if not analytics.is_unbroken(baseline_end + 1, today) then
    return;
end if;
return query
-- Only the release year is known, so a film counts as new until 30 June of the following year.
with visits as (
    select
        customer.customer_id,
        calendar.full_date as day,
        count(*) as rentals,
        count(*) filter (where rental.rental_date_key < (film.release_year + 1::bigint) * 10000 + 701) as new_films
    from analytics.rentals(baseline_start, today, null) as rental
    inner join analytics.versions_of_customers_on(today, only_store) as customer using (customer_key)
    inner join dw.dim_film as film using (film_key)
    inner join dw.dim_date as calendar on calendar.date_key = rental.rental_date_key
    group by customer.customer_id, calendar.full_date
),

customer_counts as (
    select
        customer_id,
        today - max(day) as days_away,
        (baseline_end - min(day) + 1)::float8 as baseline_days,
        count(*) filter (where day <= baseline_end)::float8 as baseline_visits,
        sum(rentals::integer) filter (where day <= baseline_end)::float8 as baseline_rentals,
        sum(new_films::integer) filter (where day <= baseline_end)::float8 as baseline_new_rentals,
        count(*) filter (where day > baseline_end)::float8 as recent_visits,
        coalesce(sum(rentals::integer) filter (where day > baseline_end), 0)::float8 as recent_rentals,
        coalesce(sum(new_films::integer) filter (where day > baseline_end), 0)::float8 as recent_new_rentals
    from visits
    group by customer_id
),

baselines as materialized (
    select
        *,
        baseline_days / baseline_visits as usual_gap,
        baseline_rentals / baseline_visits as usual_basket,
        baseline_new_rentals / baseline_rentals as usual_new_share
    from customer_counts
    where baseline_visits >= 4 and days_away <= dormant_days
),

-- The proportion of new films is seasonal, so it is normalised over all customers.
seasonality as (
    select coalesce(sum(recent_new_rentals) / nullif(sum(recent_rentals * usual_new_share), 0), 1) as new_film_factor from baselines
)

-- A signal is the z-score of a recent count below the customer's own baseline. The gap signal also includes the days
-- since the last visit.
select
    customer_id,
    days_away,
    usual_gap,
    greatest(120 / greatest(recent_visits, 1), days_away),
    usual_basket,
    recent_rentals / nullif(recent_visits, 0),
    usual_new_share,
    recent_new_rentals / nullif(recent_rentals, 0),
    analytics.shortfall(recent_visits, 120 / usual_gap) + days_away / 9::float8,
    analytics.shortfall(recent_rentals - recent_visits, recent_visits * (usual_basket - 1)),
    analytics.shortfall(recent_new_rentals, recent_rentals * usual_new_share * seasonality.new_film_factor)
from baselines
cross join seasonality;
end
$$;
comment on function analytics.churn_signals is 'Each regular customer''s recent visits, baskets and films against their own baseline.';

create or replace function analytics.shortfall(seen float8, expected float8) returns float8
language sql immutable parallel safe as $$
select 2 * (sqrt(expected + 0.375) - sqrt(seen + 0.375))
$$;
comment on function analytics.shortfall is 'By how many standard deviations a count is below what was expected (Anscombe''s transform).';

-- These weights, and that of days_away, come from a logistic regression on simulated chains; see benchmarks/churn.
create or replace function analytics.churn_score(gap_signal float8, basket_signal float8, drift_signal float8) returns float8
language sql immutable parallel safe as $$
select gap_signal + 0.8 * basket_signal + 0.9 * drift_signal
$$;
comment on function analytics.churn_score is 'The three signals as one score; higher means more risk.';
