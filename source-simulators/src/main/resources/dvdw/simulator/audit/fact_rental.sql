-- One row per rental, with the natural key and version for each surrogate key.
select
    coalesce(rental.rental_code, rental.rental_id::text) as rental_id,
    rental.rented_at at time zone 'UTC' as rented_at,
    rental.returned_at at time zone 'UTC' as returned_at,
    coalesce(customer.customer_code, customer.customer_id::text) as customer_id,
    customer.version as customer_version,
    coalesce(staff.staff_code, staff.staff_id::text) as staff_id,
    staff.version as staff_version,
    coalesce(copy.inventory_code, copy.inventory_id::text) as inventory_id,
    copy.version as copy_version,
    coalesce(store.store_code, store.store_id::text) as store_id,
    coalesce(film.film_code, film.film_id::text) as film_id,
    coalesce(rated_film.film_code, rated_film.film_id::text) as film_rate_film_id,
    film_rate.version as film_rate_version,
    rental.rental_date_key,
    rental.rental_time_key,
    rental.return_date_key,
    rental.rental_days,
    rental.rental_price
from dw.fact_rental as rental
left join dw.dim_customer as customer using (customer_key)
left join dw.dim_staff as staff using (staff_key)
left join dw.dim_copy as copy using (copy_key)
left join dw.dim_store as store using (store_key)
left join dw.dim_film as film using (film_key)
left join dw.dim_film_rate as film_rate using (film_rate_key)
left join dw.dim_film as rated_film on rated_film.film_id = film_rate.film_id
order by length(rental.rental_code), rental.rental_code collate "C", rental.rental_id
