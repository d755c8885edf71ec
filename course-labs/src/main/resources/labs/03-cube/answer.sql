select
    case when grouping(store.name) = 1 then 'all' else store.name end as store,
    case when grouping(film.rating) = 1 then 'all' else coalesce(film.rating, 'unrated') end as rating,
    count(*) as rentals
from dw.fact_rental as rental
inner join dw.dim_store as store using (store_key)
inner join dw.dim_film as film using (film_key)
inner join dw.dim_date as day on day.date_key = rental.rental_date_key
where day.quarter = 2 and film.length >= 90
group by cube (store.name, film.rating)
