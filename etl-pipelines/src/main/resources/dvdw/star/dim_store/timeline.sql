-- One row per store, in its latest state.
with store as (
    select * from staging.clean_store
    where valid_to = dw.end_of_time()
),

site as (
    select * from staging.located_address
    where address_id = any(array(select address_id from store))
        and valid_to = dw.end_of_time()
)

select store.store_id, store.is_deleted, store.name, site.address, site.city, store.region, site.country
from store
left join site using (address_id)
