-- A category's name is part of its descendants' paths, so any new row affects all categories.
select category_id from staging.category
where exists (select from staging.category where etl_batch_id >= {since})
union all
-- Categories that new film rows name.
select staging.derive_category_id(category) from staging.film
where etl_batch_id >= {since} and staging.clean_text(category) is not null
