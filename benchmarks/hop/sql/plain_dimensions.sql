-- Set-based dimensions; :load is this run's id. The same statements serve the first load and the next day.
begin;
insert into dw.dim_customer (customer_key, version) values (0, 1) on conflict do nothing;
insert into dw.dim_staff (staff_key, version) values (0, 1) on conflict do nothing;

with delta as (
  select s.*, d.customer_key as old_key, d.version as old_version
  from stg.v_customer s left join dw.dim_customer d on d.customer_id = s.customer_id and d.valid_to = '2199-12-31 23:59:59.999'
  where s.load_id = :load and (s.store_id, s.first_name, s.last_name, s.email, s.active, s.membership_tier, s.address, s.district, s.postal_code, s.phone, s.city, s.country)
    is distinct from (d.store_id, d.first_name, d.last_name, d.email, d.active, d.membership_tier, d.address, d.district, d.postal_code, d.phone, d.city, d.country)
), closed as (update dw.dim_customer set valid_to = changed_at from delta where customer_key = old_key)
insert into dw.dim_customer (version, valid_from, valid_to, customer_id, store_id, first_name, last_name, email, active, membership_tier, address, district, postal_code, phone, city, country)
select coalesce(old_version, 0) + 1, case when old_key is null then '1900-01-01' else changed_at end, '2199-12-31 23:59:59.999',
  customer_id, store_id, first_name, last_name, email, active, membership_tier, address, district, postal_code, phone, city, country from delta;

with delta as (
  select s.*, d.staff_key as old_key, d.version as old_version
  from stg.v_staff s left join dw.dim_staff d on d.staff_id = s.staff_id and d.valid_to = '2199-12-31 23:59:59.999'
  where s.load_id = :load and (s.store_id, s.first_name, s.last_name, s.active)
    is distinct from (d.store_id, d.first_name, d.last_name, d.active)
), closed as (update dw.dim_staff set valid_to = changed_at from delta where staff_key = old_key)
insert into dw.dim_staff (version, valid_from, valid_to, staff_id, store_id, first_name, last_name, active)
select coalesce(old_version, 0) + 1, case when old_key is null then '1900-01-01' else changed_at end, '2199-12-31 23:59:59.999',
  staff_id, store_id, first_name, last_name, active from delta;

insert into dw.dim_film (film_id, title, release_year, language, category, rating, length, rental_duration, rental_rate)
select film_id, title, release_year, language, category, rating, length, rental_duration, rental_rate from stg.v_film where load_id = :load
on conflict (film_id) do update set (title, release_year, language, category, rating, length, rental_duration, rental_rate)
  = (excluded.title, excluded.release_year, excluded.language, excluded.category, excluded.rating, excluded.length, excluded.rental_duration, excluded.rental_rate);

insert into dw.dim_store (store_id, manager_staff_id, address, city, country)
select store_id, manager_staff_id, address, city, country from stg.v_store where load_id = :load
on conflict (store_id) do update set (manager_staff_id, address, city, country)
  = (excluded.manager_staff_id, excluded.address, excluded.city, excluded.country);
commit;
analyze dw.dim_customer (customer_id), dw.dim_staff (staff_id), dw.dim_film (film_id), dw.dim_store (store_id);
