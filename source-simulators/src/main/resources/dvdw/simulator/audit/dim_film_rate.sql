-- One row per version of a film's list price.
select
    coalesce(film.film_code, film.film_id::text) as film_id,
    film_rate.version,
    film_rate.effective_date at time zone 'UTC' as effective_date,
    film_rate.expiry_date at time zone 'UTC' as expiry_date,
    film_rate.is_current,
    film_rate.is_inferred,
    film_rate.is_deleted,
    film_rate.rental_rate
from dw.dim_film_rate as film_rate
left join dw.dim_film as film on film.film_id = film_rate.film_id
where film_rate_key <> 0
order by length(film.film_code), film.film_code collate "C", film.film_id, film_rate.version
