-- Last step of every run: move the watermarks.
insert into dw.watermark
select t, m, (select coalesce(max(load_id), 0) + 1 from dw.watermark) from (
  select 'rental', max(last_update) from stg.rental
  union all select 'payment', max(payment_date) from stg.payment
  union all select 'inventory', max(last_update) from stg.inventory
  union all select 'customer', max(last_update) from stg.customer
  union all select 'address', max(last_update) from stg.address
  union all select 'staff', max(last_update) from stg.staff
  union all select 'store', max(last_update) from stg.store
  union all select 'city', max(last_update) from stg.city
  union all select 'country', max(last_update) from stg.country
  union all select 'film', max(last_update) from stg.film
  union all select 'film_actor', max(last_update) from stg.film_actor
  union all select 'film_category', max(last_update) from stg.film_category
  union all select 'actor', max(last_update) from stg.actor
  union all select 'category', max(last_update) from stg.category
  union all select 'language', max(last_update) from stg.language
) x (t, m) where m is not null
on conflict (table_name) do update set mark = excluded.mark, load_id = excluded.load_id;
