-- One row per store.
select
    coalesce(store.store_code, store.store_id::text) as store_id,
    name,
    address,
    city,
    region,
    country
from dw.dim_store as store
where store_key <> 0
order by length(store.store_code), store.store_code collate "C", store.store_id
