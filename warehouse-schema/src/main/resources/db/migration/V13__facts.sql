-- The facts. They declare no foreign keys, which would be checked row by row; a load's checks do that work in bulk.
create table dw.fact_rental (
    rental_id bigint primary key,
    rented_at timestamptz not null,
    returned_at timestamptz,
    customer_key integer not null,
    staff_key integer not null,
    store_key integer not null,
    film_key integer not null,
    film_rate_key integer not null,
    copy_key integer not null,
    rental_date_key integer not null,
    rental_time_key integer not null,
    return_date_key integer not null,
    rental_days integer,
    etl_batch_id integer not null,
    rental_price numeric(14, 2)
);
create index on dw.fact_rental (rental_date_key);
create index on dw.fact_rental (customer_key);
-- With the time until which it was out, so that a disc's recent rentals are found without reading its past.
create index on dw.fact_rental (copy_key, greatest(rented_at, coalesce(returned_at, 'infinity')));
comment on table dw.fact_rental is 'One row per rental: an accumulating fact, completed when the disc comes back.';
comment on column dw.fact_rental.rental_id is 'The source''s key.';
comment on column dw.fact_rental.rented_at is 'When the disc went out.';
comment on column dw.fact_rental.returned_at is 'When it came back; null while it is out.';
comment on column dw.fact_rental.customer_key is 'The customer''s version when the disc went out.';
comment on column dw.fact_rental.staff_key is 'The employee''s version then.';
comment on column dw.fact_rental.store_key is 'The store that held the disc then; 0 until the disc is known.';
comment on column dw.fact_rental.film_key is 'The film on the disc; 0 until the disc is known.';
comment on column dw.fact_rental.film_rate_key is 'The film''s list price then; 0 until the disc is known.';
comment on column dw.fact_rental.copy_key is 'The disc''s version then.';
comment on column dw.fact_rental.rental_date_key is 'The day it went out.';
comment on column dw.fact_rental.rental_time_key is 'The minute it went out.';
comment on column dw.fact_rental.return_date_key is 'The day it came back; 0 while it is out.';
comment on column dw.fact_rental.rental_days is 'Calendar days from going out to coming back; null while it is out.';
comment on column dw.fact_rental.etl_batch_id is 'The batch that brought the rental''s latest state.';
comment on column dw.fact_rental.rental_price is 'The price agreed, else the list price then. Revenue is in fact_payment.';

create table dw.fact_payment (
    payment_id bigint primary key,
    rental_id bigint,
    paid_at timestamptz not null,
    customer_key integer not null,
    staff_key integer not null,
    store_key integer not null,
    film_key integer not null,
    payment_date_key integer not null,
    etl_batch_id integer not null,
    amount numeric(14, 2) not null,
    revenue numeric(14, 2) not null,
    payment_method text not null,
    payment_type text not null
);
create index on dw.fact_payment (payment_date_key);
create index on dw.fact_payment (customer_key);
create index on dw.fact_payment (rental_id);
comment on table dw.fact_payment is 'One row per payment. A rental may have several.';
comment on column dw.fact_payment.payment_id is 'The source''s key.';
comment on column dw.fact_payment.rental_id is 'The rental paid for, if the source names one.';
comment on column dw.fact_payment.paid_at is 'When it was paid.';
comment on column dw.fact_payment.customer_key is 'The customer''s version then.';
comment on column dw.fact_payment.staff_key is 'The cashier''s version then.';
comment on column dw.fact_payment.store_key is 'Its rental''s store; with no rental, the cashier''s.';
comment on column dw.fact_payment.film_key is 'Its rental''s film; with no rental, 0.';
comment on column dw.fact_payment.payment_date_key is 'The day it was paid.';
comment on column dw.fact_payment.etl_batch_id is 'The batch that brought the payment''s latest state.';
comment on column dw.fact_payment.amount is 'The amount, as the source has it.';
comment on column dw.fact_payment.revenue is 'What it adds to revenue: nothing for a deposit, and less than nothing for a refund.';
comment on column dw.fact_payment.payment_method is 'In lower case; unknown if the source has none.';
comment on column dw.fact_payment.payment_type is 'rent, late fee, deposit or refund; rent if the source has none.';
