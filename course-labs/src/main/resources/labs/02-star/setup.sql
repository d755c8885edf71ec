-- The point-of-sale database: each row in its current state, with the primary keys of an OLTP schema.
create schema shop;
create table shop.city as select city_id, city, country_id from staging.city_latest;
create table shop.address as select address_id, address, city_id from staging.address_latest;
create table shop.customer as select customer_id, first_name, last_name, address_id from staging.customer_latest;
create table shop.film as select film_id, title, rating from staging.film_latest;
create table shop.inventory as select inventory_id, film_id, store_id from staging.inventory_latest;
create table shop.rental as select rental_id, inventory_id, customer_id, rental_date from staging.rental_latest;
create table shop.payment as
select payment_id, rental_id, customer_id, paid_at as payment_date, amount, payment_type from staging.clean_payment;

alter table shop.city add primary key (city_id);
alter table shop.address add primary key (address_id);
alter table shop.customer add primary key (customer_id);
alter table shop.film add primary key (film_id);
alter table shop.inventory add primary key (inventory_id);
alter table shop.rental add primary key (rental_id);
alter table shop.payment add primary key (payment_id);
analyze shop.city, shop.address, shop.customer, shop.film, shop.inventory, shop.rental, shop.payment;

-- Replicates the transactions in both models under new ids. It is security definer, as a student may only read.
create procedure lab.grow(times integer)
language sql security definer set search_path = pg_catalog, pg_temp as $$
insert into shop.rental
select rental_id + replica * 100000::bigint, inventory_id, customer_id, rental_date
from shop.rental, generate_series(1, times - 1) as replica
where rental_id < 100000
on conflict do nothing;

insert into shop.payment
select
    payment_id + replica * 100000::bigint, rental_id + replica * 100000::bigint,
    customer_id, payment_date, amount, payment_type
from shop.payment, generate_series(1, times - 1) as replica
where payment_id < 100000
on conflict do nothing;

insert into dw.fact_payment
select
    payment_id + replica * 100000::bigint, rental_id + replica * 100000::bigint, paid_at, customer_key, staff_key,
    store_key, film_key, payment_date_key, etl_batch_id, amount, revenue, payment_method, payment_type
from dw.fact_payment, generate_series(1, times - 1) as replica
where payment_id < 100000
on conflict do nothing;

analyze shop.rental, shop.payment, dw.fact_payment;
$$;

grant usage on schema shop to student;
grant select on all tables in schema shop to student;
grant select on dw.fact_payment, dw.dim_customer, dw.dim_film to student;
