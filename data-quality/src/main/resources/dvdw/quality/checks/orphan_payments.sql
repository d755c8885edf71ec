-- Payments that reference a rental that is not in the warehouse.
-- dimension: completeness
-- severity: warn
-- threshold: 0
-- advice: Load the missing rentals. Until then the amount is attributed to the staff member's store and the unknown film.
select
    payment.payment_id,
    payment.rental_id,
    payment.amount
from {fact_payment} as payment
where payment.film_key = 0
    and payment.rental_id is not null
    and not exists (select from dw.fact_rental as rental where rental.rental_id = payment.rental_id)
