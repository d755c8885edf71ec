-- With pos.sql, the single database with Sakila's schema. One row per key, in its current state.
drop table if exists
    country, city, address, customer, store, staff,
    language, category, actor, film, film_actor, film_category, inventory;

create table country (
    country_id {key_type} primary key,
    country text not null,
    last_update timestamp not null
);

create table city (
    city_id {key_type} primary key,
    city text not null,
    country_id {key_type} not null,
    last_update timestamp not null
);

create table address (
    address_id {key_type} primary key,
    address text not null,
    district text not null,
    city_id {key_type} not null,
    postal_code text,
    phone text,
    last_update timestamp not null
);

create table customer (
    customer_id {key_type} primary key,
    store_id {key_type} not null,
    first_name text not null,
    last_name text not null,
    email text,
    address_id {key_type} not null,
    active boolean not null,
    membership_tier text not null,
    create_date date not null,
    last_update timestamp not null
);

create table store (
    store_id {key_type} primary key,
    manager_staff_id {key_type} not null,
    address_id {key_type} not null,
    name text not null,
    region text not null,
    last_update timestamp not null
);

create table staff (
    staff_id {key_type} primary key,
    first_name text not null,
    last_name text not null,
    store_id {key_type} not null,
    active boolean not null,
    last_update timestamp not null
);

create table language (
    language_id {key_type} primary key,
    name text not null,
    last_update timestamp not null
);

create table category (
    category_id integer primary key,
    name text not null,
    parent_category_id integer,
    last_update timestamp not null
);

create table actor (
    actor_id integer primary key,
    first_name text not null,
    last_name text not null,
    last_update timestamp not null
);

create table film (
    film_id {key_type} primary key,
    title text not null,
    release_year integer not null,
    language_id {key_type} not null,
    rental_duration integer not null,
    rental_rate numeric(6, 2) not null,
    length integer not null,
    replacement_cost numeric(6, 2) not null,
    rating text not null,
    last_update timestamp not null
);

create table film_actor (
    film_id {key_type},
    actor_id integer,
    last_update timestamp not null,
    primary key (film_id, actor_id)
);

create table film_category (
    film_id {key_type},
    category_id integer,
    last_update timestamp not null,
    primary key (film_id, category_id)
);

create table inventory (
    inventory_id {key_type} primary key,
    film_id {key_type} not null,
    store_id {key_type} not null,
    status text not null,
    acquired_date timestamp not null,
    last_update timestamp not null
);
