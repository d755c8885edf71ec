-- One row per affected film, in its latest state.
with film as (
    select * from staging.clean_film
    where film_id = any(array(select film_id from touched_dim_film))
        and valid_to = dw.end_of_time()
),

main_category as (
    select film_id, min(category_id) as category_id
    from staging.clean_film_category
    group by film_id
)

select
    film.film_id,
    film.is_deleted,
    film.title,
    film.rating,
    film.release_year,
    language.name as language,
    film.length,
    film.rental_duration,
    film.rental_rate,
    film.replacement_cost,
    case
        when film.rental_rate < 2 then 'budget'
        when film.rental_rate < 4 then 'standard'
        when film.rental_rate >= 4 then 'premium'
    end as price_tier,
    category.name as category,
    category.category_l1,
    category.category_l2,
    category.category_l3
from film
left join staging.clean_language as language using (language_id)
left join main_category using (film_id)
left join dw.dim_category as category using (category_id)
