-- Rentals whose return date is before their rental date.
-- dimension: accuracy
-- severity: warn
-- threshold: 0
-- advice: Correct the dates in the source. If many rows are affected, day and month may be swapped.
select
    rental_id,
    rented_at,
    returned_at
from {fact_rental} as rental
where returned_at < rented_at
    -- A return date without a time is stored as midnight.
    and (rental_days = 0 and returned_at::time = '00:00') is not true
