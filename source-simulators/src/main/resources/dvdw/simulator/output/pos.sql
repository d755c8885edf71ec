-- The point-of-sale tables. Columns are in the order of dvdw.simulator.model.SakilaTable, and timestamps are UTC.
drop table if exists rental, payment;

create table rental (
    rental_id {key_type} primary key,
    rental_date timestamp not null,
    inventory_id {key_type} not null,
    customer_id {key_type} not null,
    staff_id {key_type} not null,
    return_date timestamp,
    rental_price numeric(6, 2) not null,
    last_update timestamp not null
);

create table payment (
    payment_id {key_type} primary key,
    customer_id {key_type} not null,
    staff_id {key_type} not null,
    rental_id {key_type},
    amount numeric(6, 2) not null,
    payment_date timestamp not null,
    payment_method text not null,
    payment_type text not null,
    last_update timestamp not null
);
