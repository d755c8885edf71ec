-- After the first staging load: keys on the master tables, which the next day upserts into.
alter table stg.inventory add primary key (inventory_id);
alter table stg.customer add primary key (customer_id);
alter table stg.address add primary key (address_id);
alter table stg.staff add primary key (staff_id);
alter table stg.store add primary key (store_id);
alter table stg.city add primary key (city_id);
alter table stg.country add primary key (country_id);
alter table stg.film add primary key (film_id);
alter table stg.film_actor add primary key (actor_id,film_id);
alter table stg.film_category add primary key (film_id,category_id);
alter table stg.actor add primary key (actor_id);
alter table stg.category add primary key (category_id);
alter table stg.language add primary key (language_id);
analyze stg.inventory (inventory_id), stg.customer (address_id), stg.address (address_id, city_id), stg.city, stg.country;
