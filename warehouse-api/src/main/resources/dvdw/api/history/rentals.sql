-- One row per rental that references a version of the customer or employee, newest first.
select
    coalesce(rental.rental_code, rental.rental_id::text) as key_text,
    rental.rented_at,
    rental.returned_at,
    rental.rental_time_key >= 0 as has_time_of_day,
    (select analytics.label(title, film_id) from dw.dim_film where film_key = rental.film_key) as film,
    (select coalesce(analytics.store_label(name, store_id), '') from dw.dim_store where store_key = rental.store_key) as store,
    rental.rental_price,
    person.version
from dw.fact_rental as rental
inner join {dimension} as person using ({surrogate_key})
where person.{natural_key} = {id}
order by rental.rented_at desc, rental.rental_id desc
