-- Popularity by film attribute. A film's measures are allocated to its categories, and to its actors, by the bridge
-- tables' weights: an unweighted join would count them once per category or actor.
create or replace function analytics.by_film(first_day date, last_day date, only_store bigint)
returns table (film_key integer, rentals bigint, revenue numeric)
language sql stable parallel safe as $$
select film_key, sum(rentals), coalesce(sum(revenue), 0.00)
from analytics.trade(first_day, last_day, only_store)
group by film_key
$$;
comment on function analytics.by_film is 'Rentals and revenue by film key.';

create or replace function analytics.film_categories(level integer)
returns table (film_key integer, category text, weight numeric)
language sql stable parallel safe as $$
select
    bridge.film_key,
    analytics.label(
        case level when 1 then category_l1 when 2 then category_l2 when 3 then category_l3 else name end,
        category_id
    ),
    bridge.weight
from dw.bridge_film_category as bridge
inner join dw.dim_category using (category_key)
$$;
comment on function analytics.film_categories is 'The bridge, with each category''s name at level 1, 2 or 3, or with null its own.';

-- One row per category.
drop function if exists analytics.categories;
create function analytics.categories(
    first_day date default null, last_day date default null, only_store bigint default null, level integer default null
)
returns table (category text, rentals numeric, revenue numeric)
language sql stable parallel safe as $$
with allocated as (
    select
        bridge.category,
        sum(film.rentals * bridge.weight) as rentals,
        sum(film.revenue * bridge.weight) as revenue
    from analytics.by_film(first_day, last_day, only_store) as film
    inner join analytics.film_categories(level) as bridge using (film_key)
    group by bridge.category
)

select
    category,
    trim_scale(analytics.rounded_part(rentals, sum(rentals) over by_name)) as rentals,
    analytics.rounded_part(revenue, sum(revenue) over by_name) as revenue
from allocated
window by_name as (order by category collate "C")
order by 2 desc, 3 desc, 1
$$;
comment on function analytics.categories is 'Rentals and revenue by category, most rented first.';

-- One row per actor.
drop function if exists analytics.actors;
create function analytics.actors(first_day date default null, last_day date default null, only_store bigint default null)
returns table (actor_id bigint, actor text, films bigint, rentals numeric, revenue numeric)
language sql stable parallel safe as $$
with allocated as (
    select
        bridge.actor_key,
        count(*) as films,
        sum(film.rentals * bridge.weight) as rentals,
        sum(film.revenue * bridge.weight) as revenue
    from analytics.by_film(first_day, last_day, only_store) as film
    inner join dw.bridge_film_actor as bridge using (film_key)
    group by bridge.actor_key
)

select
    actor_id,
    analytics.person(first_name, last_name, actor_id),
    films,
    trim_scale(analytics.rounded_part(rentals, sum(rentals) over by_id)),
    analytics.rounded_part(revenue, sum(revenue) over by_id)
from allocated
inner join dw.dim_actor using (actor_key)
window by_id as (order by actor_id)
order by 4 desc, 5 desc, 1
$$;
comment on function analytics.actors is 'Rentals and revenue by actor, most rented first.';

-- One row per age rating.
drop function if exists analytics.ratings;
create function analytics.ratings(first_day date default null, last_day date default null, only_store bigint default null)
returns table (rating text, films bigint, rentals bigint, revenue numeric)
language sql stable parallel safe as $$
select analytics.label(film.rating), count(*), sum(film_totals.rentals)::bigint, sum(film_totals.revenue)
from analytics.by_film(first_day, last_day, only_store) as film_totals
inner join dw.dim_film as film using (film_key)
group by 1
order by 3 desc, 1
$$;
comment on function analytics.ratings is 'Rentals and revenue by age rating, most rented first.';
