-- Rentals and payments whose last_update is earlier than their rental or payment date.
-- dimension: accuracy
-- severity: warn
-- threshold: 24
-- advice: Check the source's clock. The rows were loaded, but other changes may have wrong timestamps too.
--
-- The threshold is in hours. A warning skips a first load: historical timestamps do not reflect the source's current clock.
with staged_event as (
    select 'rental' as fact, rental_id as id, rental_date as happened_at, last_update
    from staging.rental
    where etl_batch_id = {batch} and etl_state = 'present'
    union all
    select 'payment', payment_id, payment_date, last_update
    from staging.payment
    where etl_batch_id = {batch} and etl_state = 'present'
)

select *
from staged_event
where ({previous_as_of} is not null or {is_blocking})
    and happened_at - last_update > {threshold} * interval '1 hour'
