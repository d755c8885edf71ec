-- One row per store and film that was in stock without a rental for dead_days. Empty if the history is shorter.
drop function if exists analytics.dead_stock;
create function analytics.dead_stock(as_of date default null, only_store bigint default null)
returns table (
    store text, film_id bigint, title text, copies bigint, last_rental date, rentals_elsewhere bigint,
    advice text, markdown_price numeric, stock_value numeric
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    today date := analytics.today(as_of);
    period_start date := today - analytics.setting('dead_days')::integer + 1;
    price_factor numeric := 1 - analytics.setting('markdown_percent') / 100;
    has_enough_history boolean := analytics.first_known(null) <= period_start;
    has_continuous_activity boolean := analytics.is_unbroken(period_start, today);
begin
return query
with rental_counts as materialized (
    select
        store_key,
        film_key,
        max(rental_date_key) as last_key,
        count(*) filter (where rental_date_key >= dw.date_key(period_start)) as recent_rentals
    from analytics.rentals(null, today, null)
    group by store_key, film_key
),

rented_out_copies as materialized (
    select inventory_id from analytics.discs_out(today)
),

stock_and_rental_rows as (
    select copy.store_id, copy.film_id, 1 as copies, null as last_key, 0 as recent_rentals
    from analytics.discs_on(today) as copy
    inner join analytics.discs_on(period_start - 1) as initial_copy
        on initial_copy.inventory_id = copy.inventory_id and initial_copy.store_id is not distinct from copy.store_id
    where copy.status <> 'lost' and not exists (select from rented_out_copies where rented_out_copies.inventory_id = copy.inventory_id)
    union all
    select store.store_id, film.film_id, 0, last_key, recent_rentals::integer
    from rental_counts
    inner join dw.dim_store as store using (store_key)
    inner join dw.dim_film as film using (film_key)
),

store_films as materialized (
    select
        store_id,
        film_id,
        sum(copies) as copies,
        max(last_key) as last_key,
        sum(recent_rentals) as recent_rentals,
        sum(sum(recent_rentals)) over (partition by film_id)::bigint as chain_rentals
    from stock_and_rental_rows
    group by film_id, store_id
)

select
    analytics.store_label(store.name, store.store_id),
    film.film_id,
    analytics.label(film.title, film.film_id),
    store_films.copies,
    calendar.full_date,
    chain_rentals,
    case when chain_rentals > 0 then 'rents elsewhere' when has_continuous_activity then 'mark down' else 'cannot tell' end,
    case when chain_rentals = 0 and has_continuous_activity then round(film.replacement_cost * price_factor, 2) end,
    store_films.copies * film.replacement_cost
from store_films
left join dw.dim_store as store using (store_id)
inner join dw.dim_film as film using (film_id)
left join dw.dim_date as calendar on calendar.date_key = store_films.last_key
where has_enough_history and store_films.copies > 0 and recent_rentals = 0 and (only_store is null or store.store_id = only_store)
    -- A copy without a store cannot be matched to rentals that have one.
    and (store.store_id is not null or chain_rentals = 0)
order by 7, 9 desc nulls last, store.store_id, film.film_id;
end
$$;
comment on function analytics.dead_stock is 'Films that a store no longer rents, with a markdown where no store does.';
