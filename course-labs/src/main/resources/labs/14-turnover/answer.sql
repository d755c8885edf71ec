with stocked as (
    select store_id, film_id, count(distinct inventory_id) as copies
    from dw.dim_copy
    where status <> 'lost'
        and greatest(effective_date, acquired_at, '2015-06-01') < least(expiry_date, '2015-07-01')
    group by store_id, film_id
),

rented as (
    select store_id, film_id, count(*) as rentals
    from dw.fact_rental
    inner join dw.dim_copy using (copy_key)
    where rented_at >= '2015-06-01' and rented_at < '2015-07-01'
    group by store_id, film_id
),

shelf as (
    select store_id, film_id, copies, round(coalesce(rentals, 0)::numeric / copies, 2) as turnover
    from stocked
    left join rented using (store_id, film_id)
)

select
    store_id,
    film_id,
    turnover,
    copies >= 2 and max(turnover) over (partition by film_id) > 2 * turnover as can_give
from shelf
