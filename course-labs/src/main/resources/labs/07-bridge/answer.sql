select
    category.category_l1,
    round(sum(rental.rental_price * bridge.weight), 2) as takings,
    count(distinct rental.rental_id) as rentals
from dw.fact_rental as rental
inner join dw.bridge_film_category as bridge using (film_key)
inner join dw.dim_category as category using (category_key)
group by category.category_l1
