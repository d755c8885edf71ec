-- Discs, rentals and payments. One row per change that a source reported.
create table staging.inventory (
    inventory_id bigint not null,
    film_id bigint not null,
    store_id bigint not null,
    acquired_date timestamptz,
    status text,
    like etl.staging_template including all
);
comment on table staging.inventory is 'Changes of discs.';
comment on column staging.inventory.inventory_id is 'The source''s key.';
comment on column staging.inventory.film_id is 'The film on it.';
comment on column staging.inventory.store_id is 'The store that holds it.';
comment on column staging.inventory.acquired_date is 'When it was bought.';
comment on column staging.inventory.status is 'Its condition, in the source''s spelling.';
call staging.make_log('inventory', 'inventory_id');

create table staging.rental (
    rental_id bigint not null,
    inventory_id bigint not null,
    customer_id bigint not null,
    staff_id bigint not null,
    rental_date timestamptz not null,
    return_date timestamptz,
    rental_price numeric(14, 2),
    like etl.staging_template including all
);
comment on table staging.rental is 'Changes of rentals.';
comment on column staging.rental.rental_id is 'The source''s key.';
comment on column staging.rental.inventory_id is 'The disc.';
comment on column staging.rental.customer_id is 'Who rented it.';
comment on column staging.rental.staff_id is 'Who handed it out.';
comment on column staging.rental.rental_date is 'When it went out.';
comment on column staging.rental.return_date is 'When it came back.';
comment on column staging.rental.rental_price is 'The price agreed.';
call staging.make_log('rental', 'rental_id');

create table staging.payment (
    payment_id bigint not null,
    customer_id bigint not null,
    staff_id bigint not null,
    rental_id bigint,
    payment_date timestamptz not null,
    amount numeric(14, 2) not null,
    payment_method text,
    payment_type text,
    like etl.staging_template including all
);
comment on table staging.payment is 'Changes of payments.';
comment on column staging.payment.payment_id is 'The source''s key.';
comment on column staging.payment.customer_id is 'Who paid.';
comment on column staging.payment.staff_id is 'The cashier.';
comment on column staging.payment.rental_id is 'The rental paid for, if any.';
comment on column staging.payment.payment_date is 'When it was paid.';
comment on column staging.payment.amount is 'How much.';
comment on column staging.payment.payment_method is 'Cash, card and so on, in the source''s spelling.';
comment on column staging.payment.payment_type is 'Rent, late fee, deposit or refund, in the source''s spelling.';
call staging.make_log('payment', 'payment_id');
