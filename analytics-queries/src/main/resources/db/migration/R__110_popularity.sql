-- One row per film that was rented or paid for in the period.
drop function if exists analytics.popularity;
create function analytics.popularity(first_day date default null, last_day date default null, only_store bigint default null)
returns table (film_id bigint, title text, category text, rentals bigint, revenue numeric, avg_rental_days numeric)
language sql stable parallel safe as $$
with by_film as (
    select
        film_key,
        sum(rentals) as rentals,
        coalesce(sum(revenue), 0.00) as revenue,
        avg(rental_days) filter (where rental_days >= 0) as avg_rental_days
    from analytics.trade(first_day, last_day, only_store)
    group by film_key
)

select
    film.film_id,
    analytics.label(film.title, film.film_id),
    analytics.label(film.category),
    by_film.rentals,
    by_film.revenue,
    round(by_film.avg_rental_days, 2)
from by_film
inner join dw.dim_film as film using (film_key)
order by by_film.rentals desc, by_film.revenue desc, film.film_id
$$;
comment on function analytics.popularity is 'Rentals and revenue by film, most rented first.';

-- One row per store with a rental or a payment in the period.
drop function if exists analytics.stores;
create function analytics.stores(first_day date default null, last_day date default null, only_store bigint default null)
returns table (store_id bigint, rentals bigint, revenue numeric)
language sql stable parallel safe as $$
with by_store as (
    select store_key, sum(rentals) as rentals, coalesce(sum(revenue), 0.00) as revenue
    from analytics.trade(first_day, last_day, only_store)
    group by store_key
)

select store.store_id, by_store.rentals, by_store.revenue
from by_store
inner join dw.dim_store as store using (store_key)
order by store.store_id
$$;
comment on function analytics.stores is 'Rentals and revenue by store.';
