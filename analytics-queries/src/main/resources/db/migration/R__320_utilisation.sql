-- One row per store and film, in no order. Time is counted between the first rental and the end of today.
create or replace function analytics.shelf_use(first_day date, last_day date, only_store bigint)
returns table (store_id bigint, film_id bigint, rentals bigint, copies bigint, days_held float8, days_out float8)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    period_start timestamptz := analytics.start_of(analytics.first_known(first_day));
    period_end timestamptz := analytics.start_of(analytics.last_known(last_day) + 1);
    first_key integer := coalesce(dw.date_key(first_day), 0);
begin
return query
with by_version as materialized (
    select
        copy_key,
        max(rented_at) as last_rented_at,
        sum(analytics.span(greatest(rented_at, period_start), least(returned_at, period_end))) filter (where returned_at is not null) as time_out,
        array_agg(rented_at) filter (where returned_at is null) as unreturned_since
    from analytics.rentals(null, last_day, only_store)
    where return_date_key >= first_key or return_date_key = 0
    group by copy_key
),

-- Without a return, a copy is rented out until its write-off or, if the return was not recorded, its next rental.
-- Most open rentals are their copy's last in the period, and need no lookup of a later one.
open_rental_spans as materialized (
    select
        store_id,
        film_id,
        greatest(rented_at, period_start) as out_from,
        least(expiry_date, period_end, case when rented_at < greatest(period_start, last_rented_at) then (
            select min(rented_at) from dw.fact_rental where copy_key = by_version.copy_key and rented_at > open_rental.rented_at
        ) end) as out_until
    from by_version
    inner join dw.dim_copy using (copy_key)
    cross join unnest(unreturned_since) as open_rental (rented_at)
    where unreturned_since is not null and expiry_date > period_start
),

usage_rows as (
    select
        store_id, film_id, inventory_id, rentals,
        analytics.span(greatest(held_from, period_start), least(held_until, period_end)) as time_held, interval '0' as time_out
    from analytics.discs_held(first_day, last_day, only_store)
    union all
    select store_id, film_id, null, 0, null, time_out from by_version inner join dw.dim_copy using (copy_key)
    union all
    select store_id, film_id, null, 0, null, analytics.span(out_from, out_until) from open_rental_spans
)

select
    store_id, film_id, sum(rentals), count(distinct inventory_id),
    analytics.days(sum(time_held)), analytics.days(least(sum(time_out), sum(time_held)))
from usage_rows
group by film_id, store_id
having count(distinct inventory_id) > 0;
end
$$;
comment on function analytics.shelf_use is 'Days that copies were in stock and were rented out, by store and film.';

create or replace function analytics.tenths(figure float8) returns numeric
language sql immutable parallel safe as $$
select floor(figure * 10 + 0.5)::bigint * 0.1
$$;
comment on function analytics.tenths is 'A value rounded to one decimal; several times faster than a cast to numeric.';

drop function if exists analytics.utilisation;
create function analytics.utilisation(first_day date default null, last_day date default null, only_store bigint default null)
returns table (store_id bigint, film_id bigint, title text, days_held numeric, days_out numeric, utilisation_percent numeric)
language sql stable as $$
select
    inventory_usage.store_id,
    film_id,
    analytics.label(film.title, film_id),
    analytics.tenths(days_held),
    analytics.tenths(days_out),
    analytics.tenths(100 * days_out / nullif(days_held, 0))
from analytics.shelf_use(first_day, last_day, only_store) as inventory_usage
left join dw.dim_film as film using (film_id)
order by days_out / nullif(days_held, 0) desc nulls last, inventory_usage.store_id, film_id
$$;
comment on function analytics.utilisation is 'The percentage of time that a store''s copies of a film were rented out, highest first.';

-- One row per store with a copy in stock.
drop function if exists analytics.store_turnover;
create function analytics.store_turnover(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    store_id bigint, store text, rentals bigint, copies bigint, turnover numeric, utilisation_percent numeric, idle_copies bigint
)
language sql stable as $$
select
    store_id,
    analytics.store_label(store.name, store_id),
    sum(rentals)::bigint,
    sum(copies)::bigint,
    analytics.ratio(sum(rentals), sum(copies)),
    analytics.percent(sum(days_out)::numeric, sum(days_held)::numeric),
    coalesce(sum(copies) filter (where rentals = 0), 0)::bigint
from analytics.shelf_use(first_day, last_day, only_store)
left join dw.dim_store as store using (store_id)
group by store_id, store.name
order by 5 desc nulls last, store_id
$$;
comment on function analytics.store_turnover is 'Turnover and utilisation of each store''s whole stock, fastest first.';
