-- Each version with its rentals. The full join keeps versions with no rental, and rentals with no version.
select rental_id, rented_at, customer_id, city, tier, effective_date, expiry_date, is_current, is_inferred
from lab.fact_rental
full join lab.dim_customer using (customer_key)
order by rental_id
