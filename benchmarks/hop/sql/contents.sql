-- One line for a warehouse of either layout. Equal lines mean the same facts, on the same members, and the same
-- current customers and staff. Past versions are left out, since Hop makes only one for each member and load.
set timezone = 'UTC';
select to_regclass('etl.batch') is not null as is_dvdw \gset
\if :is_dvdw
    \set rented 'rented_at::timestamp, returned_at::timestamp'
    \set paid 'paid_at::timestamp'
    \set current 'is_current and not is_deleted'
\else
    \set rented 'rental_date, return_date'
    \set paid 'payment_date'
    \set current 'valid_to > ''2199-01-01'''
\endif
select *
from (
    select count(*), sum(hashtext((rental_id, :rented, customer_id, staff_id, film_id)::text))
    from dw.fact_rental
    join dw.dim_customer using (customer_key) join dw.dim_staff using (staff_key) join dw.dim_film using (film_key)
) as rentals, (
    select count(*), sum(amount), sum(hashtext((payment_id, :paid, rental_id, amount, customer_id, staff_id)::text))
    from dw.fact_payment join dw.dim_customer using (customer_key) join dw.dim_staff using (staff_key)
) as payments, (
    select count(*), sum(hashtext((customer_id, last_name, lower(email), trim(address), trim(city), store_id)::text))
    from dw.dim_customer where customer_key > 0 and :current
) as customers, (
    select count(*), sum(hashtext((staff_id, last_name, store_id)::text))
    from dw.dim_staff where staff_key > 0 and :current
) as staff;
