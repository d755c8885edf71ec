-- Late-arriving rentals, dated before data that is already published.
-- dimension: timeliness
-- severity: warn
-- threshold: 2
-- advice: They were loaded under their own dates, so recent totals have changed. Check for a POS terminal that was offline.
--
-- The threshold is in hours. Rows over 7 days old, and a batch that does not advance the as-of, are a backfill.
select
    rental_id,
    min(rental_date) as rented_at
from staging.rental as incoming
where etl_batch_id = {batch}
    and rental_date between {previous_as_of} - interval '7 days' and {previous_as_of} - {threshold} * interval '1 hour'
    -- A date without a time is stored as midnight, but may be later on that day.
    and not (rental_date::time = '00:00' and rental_date::date = {previous_as_of}::date)
    and {as_of} > {previous_as_of}
    and (select min(etl_batch_id) from staging.rental where rental_id = incoming.rental_id) = {batch}
    -- The first load of rentals is not late, even if the payments were loaded before it.
    and exists (select from staging.rental where etl_batch_id < {batch})
group by rental_id
order by rental_id
