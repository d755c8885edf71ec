-- Copies with a new row.
select inventory_id from staging.inventory where etl_batch_id >= {since}
