-- There are few stores, so any new store, address, city or country row affects them all.
select store_id from staging.store
where exists (select from staging.store where etl_batch_id >= {since})
    or exists (select from staging.address where etl_batch_id >= {since})
    or exists (select from staging.city where etl_batch_id >= {since})
    or exists (select from staging.country where etl_batch_id >= {since})
