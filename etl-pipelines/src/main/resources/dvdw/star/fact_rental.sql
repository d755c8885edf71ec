-- One row per rental, with the surrogate keys of the dimension versions that were valid at rented_at.
-- Every customer, employee and copy that a rental references exists, at least as an inferred member.
-- A null reference gets key 0, the unknown member.
select
    rental.rental_id,
    etl.key_code('rental', rental.rental_id, (table etl.key_prefixes)) as rental_code,
    rental.rented_at,
    rental.returned_at,
    case when rental.customer_id is null then 0 else customer.customer_key end as customer_key,
    case when rental.staff_id is null then 0 else employee.staff_key end as staff_key,
    coalesce(store.store_key, 0) as store_key,
    coalesce(film.film_key, 0) as film_key,
    coalesce(rate.film_rate_key, 0) as film_rate_key,
    case when rental.inventory_id is null then 0 else copy.copy_key end as copy_key,
    rental_day.date_key as rental_date_key,
    -- A row without a time of day keeps one that an earlier export had.
    case when rental.is_time_absent and rental.rented_local::time = '00:00' then -1
        else dw.time_key(rental.rented_local::time)
    end as rental_time_key,
    coalesce(return_day.date_key, 0) as return_date_key,
    return_day.full_date - rental_day.full_date as rental_days,
    rental.etl_batch_id,
    coalesce(rental.rental_price, rate.rental_rate) as rental_price
from staging.clean_rental as rental
-- Left joins, so that a gap in a history fails on a not-null key instead of losing the rental.
left join dw.dim_customer as customer
    on customer.customer_id = rental.customer_id
    and rental.rented_at >= customer.effective_date and rental.rented_at < customer.expiry_date
left join dw.dim_staff as employee
    on employee.staff_id = rental.staff_id
    and rental.rented_at >= employee.effective_date and rental.rented_at < employee.expiry_date
left join dw.dim_copy as copy
    on copy.inventory_id = rental.inventory_id
    and rental.rented_at >= copy.effective_date and rental.rented_at < copy.expiry_date
left join dw.dim_film_rate as rate
    on rate.film_id = coalesce(copy.film_id, rental.film_id)
    and rental.rented_at >= rate.effective_date and rental.rented_at < rate.expiry_date
left join dw.dim_store as store on store.store_id = coalesce(rental.store_id, copy.store_id)
left join dw.dim_film as film on film.film_id = coalesce(copy.film_id, rental.film_id)
left join dw.dim_date as rental_day on rental_day.full_date = rental.rented_local::date
left join dw.dim_date as return_day on return_day.full_date = rental.returned_local::date
