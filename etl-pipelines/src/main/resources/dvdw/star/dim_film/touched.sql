-- Films with a new row, language or link. The bridges use these keys too.
select film_id from staging.film
where etl_batch_id >= {since}
    or language_id in (select language_id from staging.language where etl_batch_id >= {since})
union all
select film_id from staging.film_category
where etl_batch_id >= {since} or exists (select from touched_dim_category)
union all
select film_id from staging.film_actor where etl_batch_id >= {since}
