-- Days with far more or fewer rentals than the median of the same weekday.
-- dimension: volume
-- severity: warn
-- threshold: 30
-- advice: Unless a holiday or a promotion explains it, check for missing or duplicated data from a POS terminal or a file.
--
-- The threshold is in percent. A first load has no previous as-of, so none of its days is checked.
-- A warning covers the last 14 days of a batch, and a blocking check all its days.
with checked_day as (
    select
        day::date,
        -- The last day may be incomplete, so it is compared with the same hours of the earlier days.
        case when day::date = {as_of}::date then dw.time_key({as_of}::time) else 2359 end as last_time_key
    from generate_series(
        greatest({previous_as_of}::date, case when not {is_blocking} then {as_of}::date - 13 end),
        {as_of}::date,
        interval '1 day'
    ) as day
    where {as_of} > {previous_as_of}
        and (day::date > {previous_as_of}::date or exists (
            select from dw.fact_rental where rental_date_key = dw.date_key({previous_as_of}::date) and rented_at > {previous_as_of}
        ))
),

daily_count as materialized (
    select
        day,
        weeks_ago,
        (
            select count(*)
            from dw.fact_rental
            where rental_date_key = dw.date_key(day - 7 * weeks_ago) and rental_time_key <= last_time_key
        ) as rentals
    from checked_day
    cross join generate_series(0, 6) as weeks_ago
),

baseline as (
    select day, percentile_cont(0.5) within group (order by rentals) as rentals
    from daily_count
    where weeks_ago > 0 and rentals > 0
    group by day
    having count(*) >= 3
)

select
    day,
    daily_count.rentals,
    round(baseline.rentals)::bigint as usual_for_the_weekday
from daily_count
inner join baseline using (day)
where daily_count.weeks_ago = 0
    and abs(daily_count.rentals - baseline.rentals) > baseline.rentals * {threshold} / 100
    -- Small counts have a large relative variance. The square root of a Poisson count has a standard deviation of 0.5
    -- for any mean, and about 0.8 as customers rent several copies at once. So 2.4 is three standard deviations.
    and abs(sqrt(daily_count.rentals) - sqrt(baseline.rentals)) > 2.4
    -- Without times of day, an incomplete last day cannot be distinguished from a low one.
    and not (day = {as_of}::date and {as_of}::time = '00:00' and daily_count.rentals < baseline.rentals)
order by day
