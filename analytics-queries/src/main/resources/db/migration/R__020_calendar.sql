-- A view runs with its owner's privileges, so a role without access to etl can read the time zone and the date range.
create or replace view analytics.warehouse as
select
    warehouse.timezone,
    (
        select calendar.full_date
        from dw.dim_date as calendar
        where calendar.date_key = (select min(rental_date_key) from dw.fact_rental)
    ) as first_rental,
    (
        select calendar.full_date
        from dw.dim_date as calendar
        where calendar.date_key = (
            select rental.rental_date_key
            from dw.fact_rental as rental
            where etl.trusted(
                rental.rented_at,
                (select batch.started_at from etl.batch where batch.batch_id = rental.etl_batch_id)
            ) is not null
                and rental.rental_id not in (
                    select row_key from etl.recent_event
                    where is_outlier and table_name = 'rental' and column_name = 'rental_date'
                )
            order by rental.rental_date_key desc
            limit 1
        )
    ) as today,
    (select max(finished_at) from etl.batch where status = 'published' and kind = 'load') as loaded_at
from etl.warehouse;
comment on view analytics.warehouse is 'A single row with the date range that the warehouse covers.';
comment on column analytics.warehouse.timezone is 'The time zone of every day and hour.';
comment on column analytics.warehouse.first_rental is 'The first day with a rental.';
comment on column analytics.warehouse.today is 'The last day with a rental, excluding rentals dated after their load and date outliers.';
comment on column analytics.warehouse.loaded_at is 'When the latest load was published.';

create or replace function analytics.today(as_of date default null) returns date
language sql stable parallel safe as $$
select coalesce(as_of, (select today from analytics.warehouse))
$$;
comment on function analytics.today is 'as_of, or if it is null the last day with a rental.';

create or replace function analytics.first_known(first_day date) returns date
language sql stable parallel safe as $$
select greatest(first_day, first_rental) from analytics.warehouse
$$;
comment on function analytics.first_known is 'first_day, clamped to the day of the first rental.';

create or replace function analytics.last_known(last_day date) returns date
language sql stable parallel safe as $$
select least(last_day, today) from analytics.warehouse
$$;
comment on function analytics.last_known is 'last_day, clamped to today.';

-- A gap in the data, such as Sakila's from September to January, would look like a decline of every customer and film.
create or replace function analytics.is_unbroken(first_day date, last_day date) returns boolean
language sql stable parallel safe as $$
select coalesce(bool_and((
    select min(rental_date_key) from dw.fact_rental where rental_date_key >= dw.date_key(first_day + day_offset)
) <= dw.date_key(first_day + day_offset + 29) is true), true)
from generate_series(0, last_day - first_day - 29) as day_offset
$$;
comment on function analytics.is_unbroken is 'Whether the business had a rental in every 30 days of a period.';

create or replace function analytics.start_of(day date) returns timestamptz
language sql stable parallel safe as $$
select day::timestamp at time zone timezone from analytics.warehouse
$$;
comment on function analytics.start_of is 'The first instant of a day in the warehouse''s time zone, independent of the session''s.';

create or replace function analytics.month_of(day date, months_later integer default 0) returns date
language sql immutable parallel safe as $$
select (date_trunc('month', day::timestamp) + make_interval(months => months_later))::date
$$;
comment on function analytics.month_of is 'The first day of a day''s month, or of the month that is months_later after it.';

create or replace function analytics.month_named(month_key integer) returns date
language sql immutable parallel safe as $$
select make_date(month_key / 100, month_key % 100, 1)
$$;
comment on function analytics.month_named is 'The first day of a month that is given as yyyymm.';

create or replace function analytics.months(first_day date, last_day date) returns setof date
language sql immutable parallel safe rows 24 as $$
select generate_series(analytics.month_of(first_day)::timestamp, last_day::timestamp, interval '1 month')::date
$$;
comment on function analytics.months is 'The first day of each month that a period overlaps.';

create or replace function analytics.span(begins timestamptz, ends timestamptz) returns interval
language sql immutable parallel safe as $$
select greatest(ends - begins, interval '0')
$$;
comment on function analytics.span is 'The interval between two timestamps, or zero if it is negative.';

drop function if exists analytics.days;
create function analytics.days(span interval) returns float8
language sql immutable parallel safe as $$
select date_part('epoch', span) / 86400
$$;
comment on function analytics.days is 'An interval in days. Sum intervals before converting: their sum is exact in any order of parallel aggregation.';
