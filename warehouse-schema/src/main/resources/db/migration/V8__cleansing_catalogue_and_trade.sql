-- Where history matters, a view has a row per state. Where it does not, it has the latest state alone.
create view staging.clean_language as
select language_id, staging.clean_text(name) as name
from staging.language_latest;
comment on view staging.clean_language is 'Each language as it is now, cleansed.';

create view staging.clean_category as
select
    category_id,
    parent_category_id,
    staging.clean_text(name) as name,
    etl_state = 'deleted' as is_deleted
from staging.category_latest;
comment on view staging.clean_category is 'Each category as it is now, cleansed.';

create view staging.clean_actor as
select
    actor_id,
    staging.clean_text(first_name) as first_name,
    staging.clean_text(last_name) as last_name,
    etl_state = 'deleted' as is_deleted
from staging.actor_latest;
comment on view staging.clean_actor is 'Each actor as known now, cleansed.';

create view staging.clean_film as
select
    film_id,
    language_id,
    staging.clean_text(title) as title,
    upper(staging.clean_text(rating)) as rating,
    release_year,
    length,
    rental_duration,
    rental_rate,
    replacement_cost,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to
from staging.film_history;
comment on view staging.clean_film is 'Each state of each film, cleansed.';

create view staging.clean_film_actor as
select film_id, actor_id
from staging.film_actor_latest
where etl_state <> 'deleted';
comment on view staging.clean_film_actor is 'Who plays in which film now.';

create view staging.clean_film_category as
select film_id, category_id
from staging.film_category_latest
where etl_state <> 'deleted';
comment on view staging.clean_film_category is 'Which film is in which category now.';

create view staging.clean_inventory as
select
    inventory_id,
    film_id,
    store_id,
    acquired_date as acquired_at,
    coalesce(staging.clean_code(status), 'available') as status,
    etl_state = 'deleted' as is_deleted,
    valid_from,
    valid_to
from staging.inventory_history;
comment on view staging.clean_inventory is 'Each state of each disc, cleansed.';

create view staging.clean_rental as
select
    rental_id,
    inventory_id,
    customer_id,
    staff_id,
    rental_date as rented_at,
    return_date as returned_at,
    rental_price,
    etl_batch_id
from staging.rental_latest
where etl_state <> 'deleted';
comment on view staging.clean_rental is 'Each rental that stands, as last reported.';

create view staging.clean_payment as
select
    payment_id,
    rental_id,
    customer_id,
    staff_id,
    payment_date as paid_at,
    amount,
    code.payment_method,
    code.payment_type,
    etl_batch_id
from staging.payment_latest as payment
-- PostgreSQL remembers a lateral subquery's results, so it cleanses each spelling once. "offset 0" keeps this one.
cross join lateral (
    select
        coalesce(staging.clean_code(payment.payment_method), 'unknown') as payment_method,
        coalesce(staging.clean_code(payment.payment_type), 'rent') as payment_type
    offset 0
) as code
where etl_state <> 'deleted';
comment on view staging.clean_payment is 'Each payment that stands, as last reported. One with no type is rent.';
