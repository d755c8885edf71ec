-- One row per version of a copy.
select
    coalesce(copy.inventory_code, copy.inventory_id::text) as inventory_id,
    copy.version,
    copy.effective_date at time zone 'UTC' as effective_date,
    copy.expiry_date at time zone 'UTC' as expiry_date,
    copy.is_current,
    copy.is_inferred,
    copy.is_deleted,
    coalesce(film.film_code, film.film_id::text) as film_id,
    coalesce(store.store_code, store.store_id::text) as store_id,
    copy.status,
    copy.acquired_at at time zone 'UTC' as acquired_at
from dw.dim_copy as copy
left join dw.dim_film as film on film.film_id = copy.film_id
left join dw.dim_store as store on store.store_id = copy.store_id
where copy_key <> 0
order by length(copy.inventory_code), copy.inventory_code collate "C", copy.inventory_id, copy.version
