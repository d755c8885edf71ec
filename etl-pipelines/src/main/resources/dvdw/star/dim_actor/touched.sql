-- Actors with a new row.
select actor_id from staging.actor where etl_batch_id >= {since}
