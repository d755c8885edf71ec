-- Facts whose foreign key matches no dimension row, or a version that was not valid at the event time.
-- dimension: consistency
-- severity: block
-- threshold: 0
-- advice: Run `dvdw rebuild` to look up the surrogate keys of all facts again.
--
-- The keys of a small dimension form a few integer ranges, and a multirange is cheaper to search than a hash table.
with dimension_keys as materialized (
    select
        (select range_agg(int4range(store_key, store_key, '[]')) from dw.dim_store) as store_keys,
        (select range_agg(int4range(film_key, film_key, '[]')) from dw.dim_film) as film_keys,
        (select range_agg(int4range(date_key, date_key, '[]')) from dw.dim_date) as date_keys,
        (select range_agg(int4range(time_key, time_key, '[]')) from dw.dim_time) as time_keys
),

checked_fact as (
    select
        'rental' as fact,
        rental.rental_id as id,
        case
            when (rented_at >= customer.effective_date and rented_at < customer.expiry_date) is not true then 'customer_key'
            when (rented_at >= staff.effective_date and rented_at < staff.expiry_date) is not true then 'staff_key'
            when (rented_at >= copy.effective_date and rented_at < copy.expiry_date) is not true then 'copy_key'
            when (rented_at >= rate.effective_date and rented_at < rate.expiry_date) is not true then 'film_rate_key'
            when (store_key <@ (select store_keys from dimension_keys)) is not true then 'store_key'
            when (film_key <@ (select film_keys from dimension_keys)) is not true then 'film_key'
            when (rental_date_key <@ (select date_keys from dimension_keys)) is not true then 'rental_date_key'
            when (return_date_key <@ (select date_keys from dimension_keys)) is not true then 'return_date_key'
            when (rental_time_key <@ (select time_keys from dimension_keys)) is not true then 'rental_time_key'
        end as wrong_key
    from {fact_rental} as rental
    left join dw.dim_customer as customer using (customer_key)
    left join dw.dim_staff as staff using (staff_key)
    left join dw.dim_copy as copy using (copy_key)
    left join dw.dim_film_rate as rate using (film_rate_key)
    union all
    select
        'payment',
        payment.payment_id,
        case
            when (paid_at >= customer.effective_date and paid_at < customer.expiry_date) is not true then 'customer_key'
            when (paid_at >= staff.effective_date and paid_at < staff.expiry_date) is not true then 'staff_key'
            when (store_key <@ (select store_keys from dimension_keys)) is not true then 'store_key'
            when (film_key <@ (select film_keys from dimension_keys)) is not true then 'film_key'
            when (payment_date_key <@ (select date_keys from dimension_keys)) is not true then 'payment_date_key'
        end
    from {fact_payment} as payment
    left join dw.dim_customer as customer using (customer_key)
    left join dw.dim_staff as staff using (staff_key)
)

select *
from checked_fact
where wrong_key is not null
