-- One row per store, open or closed.
select store_id, analytics.store_label(name, store_id) as name
from dw.dim_store
where store_id is not null
order by name, store_id
