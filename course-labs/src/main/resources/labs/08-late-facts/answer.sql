insert into lab.dim_customer (customer_id, effective_date, expiry_date, is_current, is_inferred)
select distinct customer_id, timestamptz '1900-01-01', timestamptz '9999-12-31', true, true
from lab.late_rental
where customer_id not in (select customer_id from lab.dim_customer);

insert into lab.fact_rental (rental_id, rented_at, customer_key)
select late.rental_id, late.rented_at, customer.customer_key
from lab.late_rental as late
inner join lab.dim_customer as customer
    on customer.customer_id = late.customer_id
    and late.rented_at >= customer.effective_date and late.rented_at < customer.expiry_date;
