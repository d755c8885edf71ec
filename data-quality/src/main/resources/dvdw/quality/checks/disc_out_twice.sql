-- Overlapping rentals of the same copy.
-- dimension: consistency
-- severity: warn
-- threshold: 0
-- advice: Usually a return was not recorded. Enter it in the source; until then the copy counts as rented up to its next rental.
with checked_rental as (
    -- A scalar subquery: for a join, the planner would scan all of dim_copy to resolve one day's rentals.
    select rental_id, rented_at, (select inventory_id from dw.dim_copy where copy_key = rental.copy_key)
    from {newest_fact_rental} as rental
),

copy_version as materialized (
    select copy_key, inventory_id, first_rented_at
    from dw.dim_copy
    inner join (
        select inventory_id, min(rented_at) as first_rented_at from checked_rental group by inventory_id
    ) as checked_copy using (inventory_id)
),

-- A rental that ended before the copy's first checked rental cannot overlap one, so it is not sorted.
recent_rental as (
    select inventory_id, returned_at, lead(rented_at) over copy_history as out_again_at
    from copy_version
    inner join dw.fact_rental using (copy_key)
    where greatest(rented_at, coalesce(returned_at, 'infinity')) >= copy_version.first_rented_at
    window copy_history as (partition by inventory_id order by rented_at, returned_at, rental_id)
),

candidate as (
    select
        inventory_id,
        rental_id,
        returned_at,
        lead(rental_id) over copy_history as next_rental_id,
        lead(rented_at) over copy_history as out_again_at,
        -- A rental without a time of day may have started as late as the end of its day.
        lead(rental_time_key = -1) over copy_history as is_next_time_absent
    from dw.dim_copy
    inner join dw.fact_rental using (copy_key)
    where inventory_id = any(array(
        select distinct inventory_id from recent_rental where out_again_at < coalesce(returned_at, 'infinity')
    ))
    window copy_history as (partition by inventory_id order by rented_at, returned_at, rental_id)
)

select candidate.inventory_id, candidate.rental_id, returned_at, next_rental_id, out_again_at
from candidate
left join checked_rental as earlier on earlier.rental_id = candidate.rental_id
left join checked_rental as later on later.rental_id = candidate.next_rental_id
where out_again_at + is_next_time_absent::integer * interval '23:59:59' < coalesce(returned_at, 'infinity')
    and coalesce(earlier.rental_id, later.rental_id) is not null
