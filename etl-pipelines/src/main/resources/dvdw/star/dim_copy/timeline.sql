-- One row per state of an affected copy.
select inventory_id, valid_from, is_deleted, acquired_at, film_id, store_id, status
from staging.clean_inventory
where inventory_id = any(array(select inventory_id from touched_dim_copy))
