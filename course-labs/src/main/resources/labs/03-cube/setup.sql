-- The second quarter's most rented film is long and has no rating, and the runner-up is short.
update dw.dim_film
set rating = case rental_rank when 1 then null else rating end, length = case rental_rank when 1 then 120 else 80 end
from (
    select film_key, row_number() over (order by count(*) desc, film_key) as rental_rank
    from dw.fact_rental
    where rental_date_key >= 20150401
    group by film_key
) as ranked
where ranked.film_key = dim_film.film_key and rental_rank <= 2;

grant select on dw.fact_rental, dw.dim_film, dw.dim_store, dw.dim_date to student;
