-- Films with a new row.
select film_id from staging.film where etl_batch_id >= {since}
