-- The inventory system's table. One row per change of a copy.
drop table if exists inventory;

create table inventory (
    inventory_id {key_type},
    film_id {key_type} not null,
    store_id {key_type} not null,
    status text not null,
    acquired_date timestamp not null,
    last_update timestamp,
    primary key (inventory_id, last_update)
);
