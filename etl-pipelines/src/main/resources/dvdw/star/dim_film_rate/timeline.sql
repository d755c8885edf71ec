-- One row per state of an affected film.
select film_id, valid_from, is_deleted, rental_rate
from staging.clean_film
where film_id = any(array(select film_id from touched_dim_film_rate))
