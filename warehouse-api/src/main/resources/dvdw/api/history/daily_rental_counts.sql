-- One row per version of a person and day with rentals that reference it.
select person.version, date_trunc('day', rental.rented_at) as day_start, count(*) as rental_count
from dw.fact_rental as rental
inner join {dimension} as person using ({surrogate_key})
where person.{natural_key} = {id}
group by person.version, day_start
order by day_start
