-- The warehouse that Hop and the plain SQL job fill. Staging is unlogged, and the facts get their keys after the first load.
create schema stg;
create schema dw;

create table stg.audit (last_update timestamp, load_id int, loaded_at timestamp);
create unlogged table stg.rental (
    rental_id int, rental_date timestamp, inventory_id int, customer_id int, return_date timestamp, staff_id int,
    rental_price numeric(6, 2), like stg.audit
);
create unlogged table stg.payment (
    payment_id int, customer_id int, staff_id int, rental_id int, amount numeric(8, 2), payment_date timestamp,
    payment_method text, payment_type text, like stg.audit
);
create unlogged table stg.inventory (
    inventory_id int, film_id int, store_id int, status text, acquired_date timestamp, like stg.audit
);
create unlogged table stg.customer (
    customer_id int, store_id int, first_name text, last_name text, email text, address_id int, active int,
    membership_tier text, create_date date, like stg.audit
);
create unlogged table stg.address (
    address_id int, address text, district text, city_id int, postal_code text, phone text, like stg.audit
);
create unlogged table stg.staff (staff_id int, first_name text, last_name text, store_id int, active int, like stg.audit);
create unlogged table stg.store (store_id int, manager_staff_id int, address_id int, like stg.audit);
create unlogged table stg.city (city_id int, city text, country_id int, like stg.audit);
create unlogged table stg.country (country_id int, country text, like stg.audit);
create unlogged table stg.film (
    film_id int, title text, release_year int, language_id int, rental_duration int, rental_rate numeric(6, 2),
    length int, replacement_cost numeric(6, 2), rating text, like stg.audit
);
create unlogged table stg.film_actor (actor_id int, film_id int, like stg.audit);
create unlogged table stg.film_category (film_id int, category_id int, like stg.audit);
create unlogged table stg.actor (actor_id int, first_name text, last_name text, like stg.audit);
create unlogged table stg.category (category_id int, name text, like stg.audit);
create unlogged table stg.language (language_id int, name text, like stg.audit);

create table dw.watermark (table_name text primary key, mark timestamp not null, load_id int not null);
create table dw.dim_customer (
    customer_key bigserial primary key, version int, valid_from timestamp, valid_to timestamp,
    customer_id int, store_id int, first_name text, last_name text, email text, active int, membership_tier text,
    address text, district text, postal_code text, phone text, city text, country text
);
create index on dw.dim_customer (customer_id);
create table dw.dim_staff (
    staff_key bigserial primary key, version int, valid_from timestamp, valid_to timestamp,
    staff_id int, store_id int, first_name text, last_name text, active int
);
create index on dw.dim_staff (staff_id);
create table dw.dim_film (
    film_key serial primary key, film_id int unique, title text, release_year int, language text, category text,
    rating text, length int, rental_duration int, rental_rate numeric(6, 2)
);
create table dw.dim_store (
    store_key serial primary key, store_id int unique, manager_staff_id int, address text, city text, country text
);
create table dw.fact_rental (
    rental_id int not null, date_key int, customer_key int, staff_key int, film_key int, store_key int,
    rental_date timestamp, return_date timestamp, rental_price numeric(6, 2), load_id int
);
create table dw.fact_payment (
    payment_id int not null, date_key int, customer_key int, staff_key int, rental_id int, payment_date timestamp,
    amount numeric(8, 2), payment_method text, payment_type text, load_id int
);

-- What feeds each target. A dimension's row changed when the latest of its source rows did.
create view stg.place as
select
    address_id, address, district, postal_code, phone, city, country,
    greatest(address.last_update, city.last_update, country.last_update) as last_update,
    greatest(address.load_id, city.load_id, country.load_id) as load_id
from stg.address join stg.city using (city_id) join stg.country using (country_id);

create view stg.v_customer as
select
    customer_id, store_id, first_name, last_name, email, active, membership_tier,
    address, district, postal_code, phone, city, country,
    greatest(customer.last_update, place.last_update) as changed_at,
    greatest(customer.load_id, place.load_id) as load_id
from stg.customer join stg.place using (address_id);

create view stg.v_staff as
select staff_id, store_id, first_name, last_name, active, last_update as changed_at, load_id from stg.staff;

create view stg.v_film as
select
    film_id, title, release_year, trim(language.name) as language, first_category.name as category,
    rating, length, rental_duration, rental_rate, greatest(film.load_id, language.load_id, first_category.load_id) as load_id
from stg.film
join stg.language using (language_id)
left join (
    select film_id, min(name) as name, max(greatest(link.load_id, category.load_id)) as load_id
    from stg.film_category as link join stg.category using (category_id)
    group by film_id
) as first_category using (film_id);

create view stg.v_store as
select store_id, manager_staff_id, address, city, country, greatest(store.load_id, place.load_id) as load_id
from stg.store join stg.place using (address_id);

create function stg.date_key(at timestamp) returns int language sql immutable parallel safe
return (date_part('year', at) * 10000 + date_part('month', at) * 100 + date_part('day', at))::int;

create view stg.v_rental as
select
    rental_id, stg.date_key(rental_date) as date_key, customer_id, staff_id, film_id, store_id,
    rental_date, return_date, rental_price, rental.load_id
from stg.rental left join stg.inventory using (inventory_id);

create view stg.v_payment as
select
    payment_id, stg.date_key(payment_date) as date_key, customer_id, staff_id, rental_id,
    payment_date, amount, payment_method, payment_type, load_id
from stg.payment;
