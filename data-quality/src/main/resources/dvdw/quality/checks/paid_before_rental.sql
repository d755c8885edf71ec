-- Payments dated before their rental.
-- dimension: accuracy
-- severity: warn
-- threshold: 5
-- advice: Check the POS terminals' clocks and the sources' time zones. The revenue is attributed to the payment date as sent.
--
-- The threshold is in minutes: a POS terminal may record the payment shortly before the rental.
select
    payment.payment_id,
    payment.paid_at,
    rental.rental_id,
    rental.rented_at
from {newest_fact_payment} as payment
inner join dw.fact_rental as rental using (rental_id)
where rental.rented_at - payment.paid_at > {threshold} * interval '1 minute'
    -- A payment date without a time is stored as midnight.
    and not (payment.payment_date_key = rental.rental_date_key and payment.paid_at::time = '00:00')
