-- One row per film whose turnover differs between stores: its fastest and slowest store, and the cause. only_store, if
-- given, is one of the two. Turnover is a product of four factors, and the cause is the one with the highest ratio:
--     store rentals x category rentals / store rentals x film rentals / category rentals x 1 / copies
--     (footfall)      (taste)                            (film)                            (stock)
drop function if exists analytics.turnover_gaps;
create function analytics.turnover_gaps(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    film_id bigint, title text,
    fast_store text, fast_rentals bigint, fast_copies bigint, fast_turnover numeric,
    slow_store text, slow_rentals bigint, slow_copies bigint, slow_turnover numeric,
    cause text, is_beyond_chance boolean
)
language sql stable as $$
with store_films as materialized (
    select store_id, film_id, category_number, rentals, copies, rentals::float8 / copies as turnover
    from analytics.shelves(first_day, last_day, null)
    inner join (select film_id, dense_rank() over (order by category) as category_number from dw.dim_film) as film using (film_id)
),

by_category as materialized (
    select
        store_id,
        category_number,
        sum(rentals::float8) as rentals,
        sum(sum(rentals::float8)) over (partition by store_id) as store_rentals
    from store_films
    group by store_id, category_number
),

film_extremes as (
    select
        film_id,
        count(*) * (count(*) - 1) / 2 as pair_count,
        avg(turnover) as avg_turnover,
        max(turnover) filter (where store_id = only_store) as selected_turnover,
        -- Arrays compare by their first element, so these pick a whole row without a sort.
        max(array[turnover, rentals, copies, store_id]) as fastest,
        max(array[-turnover, copies, rentals, store_id]) as slowest
    from store_films
    group by film_id
),

store_pairs as (
    select
        film_id,
        case when selected_turnover >= avg_turnover then only_store else fastest[4]::bigint end as fast_store_id,
        case when selected_turnover < avg_turnover then only_store else slowest[4]::bigint end as slow_store_id,
        -- A multiple-comparison correction: the expected maximum z-score grows with the number of pairs.
        greatest(2, sqrt(2 * ln(greatest(2 * sum(pair_count) over (), 1)::float8))) as z_threshold
    from film_extremes
    where only_store is null or selected_turnover is not null
)

select
    film.film_id,
    analytics.label(film.title, film.film_id),
    analytics.store_label(fast_store.name, fast_store_id), fast.rentals, fast.copies, analytics.ratio(fast.rentals, fast.copies),
    analytics.store_label(slow_store.name, slow_store_id), slow.rentals, slow.copies, analytics.ratio(slow.rentals, slow.copies),
    (
        -- Additive smoothing by 0.5 keeps the ratios defined for a store without rentals.
        select cause
        from (
            values
            ('stock', slow.copies::float8 / fast.copies),
            ('footfall', (fast_category.store_rentals + 0.5) / (slow_category.store_rentals + 0.5)),
            ('taste', (fast_category.rentals + 0.5) / (fast_category.store_rentals + 0.5) / ((slow_category.rentals + 0.5) / (slow_category.store_rentals + 0.5))),
            ('film', (fast.rentals + 0.5) / (fast_category.rentals + 0.5) / ((slow.rentals + 0.5) / (slow_category.rentals + 0.5)))
        ) as factors (cause, factor_ratio)
        order by factor_ratio desc, cause
        limit 1
    ),
    z_score >= z_threshold
from store_pairs
inner join dw.dim_film as film using (film_id)
inner join store_films as fast on fast.film_id = film.film_id and fast.store_id = fast_store_id
inner join store_films as slow on slow.film_id = film.film_id and slow.store_id = slow_store_id
inner join by_category as fast_category on fast_category.store_id = fast_store_id and fast_category.category_number = fast.category_number
inner join by_category as slow_category on slow_category.store_id = slow_store_id and slow_category.category_number = slow.category_number
left join dw.dim_store as fast_store on fast_store.store_id = fast_store_id
left join dw.dim_store as slow_store on slow_store.store_id = slow_store_id
-- Subtracting 0.5 is the continuity correction for small counts.
cross join analytics.surprise(fast.rentals - 0.5, fast.rentals + slow.rentals, fast.copies::float8 / (fast.copies + slow.copies)) as z_score
where fast.turnover > slow.turnover
order by z_score desc, film.film_id
$$;
comment on function analytics.turnover_gaps is 'Where the same film turns over differently between stores, and the main cause.';
