-- One row per payment, with the surrogate keys of the dimension versions that were valid at paid_at.
-- Its store and film are its rental's. With no rental, they are the cashier's store and the unknown film.
select
    payment.payment_id,
    etl.key_code('payment', payment.payment_id, (table etl.key_prefixes)) as payment_code,
    -- Some exports write 0 for "no rental".
    coalesce(rental.rental_id, nullif(payment.rental_id, 0)) as rental_id,
    coalesce(rental.rental_code, etl.key_code('rental', payment.rental_id)) as rental_code,
    payment.paid_at,
    case when payment.customer_id is null then 0 else customer.customer_key end as customer_key,
    case when payment.staff_id is null then 0 else cashier.staff_key end as staff_key,
    coalesce(rental.store_key, cashier_store.store_key, 0) as store_key,
    coalesce(rental.film_key, 0) as film_key,
    payment_day.date_key as payment_date_key,
    payment.etl_batch_id,
    payment.amount,
    case payment.payment_type
        when 'rent' then payment.amount
        when 'late fee' then payment.amount
        -- Sources write a refund with either sign.
        when 'refund' then -abs(payment.amount)
        -- A deposit, or a type that the user accepted without mapping it.
        else 0
    end::numeric(14, 2) as revenue,
    payment.payment_method,
    payment.payment_type
from staging.clean_payment as payment
left join dw.fact_rental as rental on rental.rental_id = payment.rental_id
left join dw.dim_customer as customer
    on customer.customer_id = payment.customer_id
    and payment.paid_at >= customer.effective_date and payment.paid_at < customer.expiry_date
left join dw.dim_staff as cashier
    on cashier.staff_id = payment.staff_id
    and payment.paid_at >= cashier.effective_date and payment.paid_at < cashier.expiry_date
left join dw.dim_store as cashier_store on cashier_store.store_id = cashier.store_id
left join dw.dim_date as payment_day on payment_day.full_date = payment.paid_local::date
