-- One row per payment, with the natural key and version for each surrogate key.
select
    coalesce(payment.payment_code, payment.payment_id::text) as payment_id,
    coalesce(payment.rental_code, payment.rental_id::text) as rental_id,
    payment.paid_at at time zone 'UTC' as paid_at,
    coalesce(customer.customer_code, customer.customer_id::text) as customer_id,
    customer.version as customer_version,
    coalesce(staff.staff_code, staff.staff_id::text) as staff_id,
    staff.version as staff_version,
    coalesce(store.store_code, store.store_id::text) as store_id,
    coalesce(film.film_code, film.film_id::text) as film_id,
    payment.payment_date_key,
    payment.amount,
    payment.revenue,
    payment.payment_method,
    payment.payment_type
from dw.fact_payment as payment
left join dw.dim_customer as customer using (customer_key)
left join dw.dim_staff as staff using (staff_key)
left join dw.dim_store as store using (store_key)
left join dw.dim_film as film using (film_key)
order by length(payment.payment_code), payment.payment_code collate "C", payment.payment_id
