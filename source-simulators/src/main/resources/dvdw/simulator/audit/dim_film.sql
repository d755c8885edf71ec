-- One row per film.
select
    coalesce(film.film_code, film.film_id::text) as film_id,
    title,
    rating,
    release_year,
    language,
    length,
    rental_duration,
    rental_rate,
    replacement_cost,
    price_tier,
    category_l1,
    category_l2,
    category_l3
from dw.dim_film as film
where film_key <> 0
order by length(film.film_code), film.film_code collate "C", film.film_id
