with rented as (
    select store_key, month_start, count(*) as rentals
    from dw.fact_rental
    inner join dw.dim_date on date_key = rental_date_key
    group by store_key, month_start
),

paid as (
    select store_key, month_start, sum(revenue) as revenue
    from dw.fact_payment
    inner join dw.dim_date on date_key = payment_date_key
    group by store_key, month_start
)

select store_id, month_start, coalesce(rentals, 0) as rentals, coalesce(revenue, 0) as revenue
from rented
full join paid using (store_key, month_start)
inner join dw.dim_store using (store_key)
