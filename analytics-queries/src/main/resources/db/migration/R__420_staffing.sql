-- One row per store, weekday and hour with a rental. Rentals without a time of day are excluded.
drop function if exists analytics.staffing;
create function analytics.staffing(first_day date default null, last_day date default null, only_store bigint default null)
returns table (store_id bigint, weekday integer, hour integer, rentals bigint, rentals_per_day numeric, headcount integer)
language sql stable parallel safe as $$
with hourly_demand as (
    select rental.store_key, calendar.weekday, rental.rental_time_key / 100 as hour, count(*) as rentals
    from analytics.rentals(first_day, last_day, only_store) as rental
    inner join dw.dim_date as calendar on calendar.date_key = rental.rental_date_key
    where rental.rental_time_key >= 0 and (select analytics.has_data('times_of_day'))
    group by 1, 2, 3
),

-- Days on which a store was closed are excluded from its average.
open_days as (
    select store_days.store_key, calendar.weekday, count(*) as day_count
    from (
        select distinct store_key, rental_date_key from analytics.rentals(first_day, last_day, only_store) where rental_time_key >= 0
    ) as store_days
    inner join dw.dim_date as calendar on calendar.date_key = store_days.rental_date_key
    group by store_days.store_key, calendar.weekday
)

select
    store.store_id,
    weekday,
    hour,
    rentals,
    analytics.ratio(rentals, day_count),
    -- The 90th percentile of Poisson arrivals, by normal approximation (z = 1.28).
    ceil((rentals::float8 / day_count + 1.28 * sqrt(rentals::float8 / day_count)) / (select analytics.setting('rentals_per_staff_hour')))::integer
from hourly_demand
inner join open_days using (store_key, weekday)
inner join dw.dim_store as store using (store_key)
order by store.store_id, weekday, hour
$$;
comment on function analytics.staffing is 'Demand by weekday and hour, with the employees needed to serve it.';
