-- Rentals, returns and payments dated in the future.
-- dimension: accuracy
-- severity: warn
-- threshold: 24
-- advice: Correct the dates in the source, and check its clock.
--
-- The threshold is in hours.
select 'rental' as fact, rental_id as id, greatest(rented_at, returned_at) as dated
from {fact_rental} as rental
where greatest(rented_at, returned_at) > (select {now} + {threshold} * interval '1 hour')
union all
select 'payment', payment_id, paid_at
from {fact_payment} as payment
where paid_at > (select {now} + {threshold} * interval '1 hour')
    -- Implied by the condition above, but lets the planner use the index on payment_date_key.
    and payment_date_key >= dw.date_key({now}::date - 1)
