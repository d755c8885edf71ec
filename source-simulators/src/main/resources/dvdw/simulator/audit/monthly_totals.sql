-- One row per month and store.
with entry as (
    select rental_date_key as date_key, store_key, 1 as rentals, 0.00 as revenue from dw.fact_rental
    union all
    select payment_date_key, store_key, 0, revenue from dw.fact_payment
)

select
    entry.date_key / 100 as month,
    coalesce(store.store_code, store.store_id::text) as store_id,
    sum(entry.rentals) as rentals,
    sum(entry.revenue) as revenue
from entry
left join dw.dim_store as store using (store_key)
group by month, store.store_id, store.store_code
order by month, length(store.store_code), store.store_code collate "C", store.store_id
