-- One row per film and actor. Weights are rounded, since one weight per film includes the rounding remainder.
select
    coalesce(film.film_code, film.film_id::text) as film_id,
    actor.actor_id,
    round(bridge.weight, 9) as weight
from dw.bridge_film_actor as bridge
left join dw.dim_film as film using (film_key)
left join dw.dim_actor as actor using (actor_key)
where bridge.film_key <> 0
order by length(film.film_code), film.film_code collate "C", film.film_id, actor.actor_id
