-- Rentals or payments that are already loaded, and that arrive again under other keys.
-- dimension: uniqueness
-- severity: block
-- threshold: 0
-- advice: They would count twice. If the key's columns were changed in dvdw.yaml, change them back; or, to replace the
-- old keys, load an export of all rows once as a snapshot, with its deletions applied. If two sources send the same rows, remove one of them, or their local_keys.
--
-- Equal rows can occur by chance, so most of a batch's new facts from before the previous as-of must be affected.
-- Only mapped keys can change with the settings, so the check skips a warehouse without any.
with late_rental as materialized (
    select * from {fact_rental} as rental
    where exists (select from etl.key_block)
        and etl_batch_id >= {since} and rented_at <= {previous_as_of} and (customer_key, copy_key) <> (0, 0)
        and not exists (select from staging.rental as staged where staged.rental_id = rental.rental_id and staged.etl_batch_id < {since})
),

late_payment as materialized (
    select * from {fact_payment} as payment
    where exists (select from etl.key_block)
        and etl_batch_id >= {since} and paid_at <= {previous_as_of} and customer_key <> 0
        and not exists (select from staging.payment as staged where staged.payment_id = payment.payment_id and staged.etl_batch_id < {since})
),

repetition as (
    select 'rental' as fact, count(*) as repeated_rows, (select count(*) from late_rental) as late_rows, min(rental_id) as example_key
    from late_rental as incoming
    where exists (
        select from dw.fact_rental as stored
        where stored.etl_batch_id < {since}
            and (stored.rental_date_key, stored.rented_at, stored.customer_key, stored.copy_key, stored.film_key)
                = (incoming.rental_date_key, incoming.rented_at, incoming.customer_key, incoming.copy_key, incoming.film_key)
    )
    union all
    select 'payment', count(*), (select count(*) from late_payment), min(payment_id)
    from late_payment as incoming
    where exists (
        select from dw.fact_payment as stored
        where stored.etl_batch_id < {since}
            and (stored.payment_date_key, stored.paid_at, stored.customer_key, stored.film_key, stored.amount)
                = (incoming.payment_date_key, incoming.paid_at, incoming.customer_key, incoming.film_key, incoming.amount)
    )
)

select fact, repeated_rows, example_key
from repetition
where repeated_rows > 1 and 2 * repeated_rows > late_rows
