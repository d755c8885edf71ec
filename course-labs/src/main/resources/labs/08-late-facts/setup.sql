call backstage.copy_dim_customer();
alter table lab.dim_customer add is_inferred boolean not null default false;

-- All rentals of the fourteen most active customers are late, and the last two of them are unknown.
create view backstage.late_rental as
select rental_id, customer_id, rented_at, ntile(2) over (partition by customer_id order by rental_id) as batch
from backstage.rental
inner join backstage.customer using (customer_id)
where place <= 14;

delete from lab.dim_customer where customer_id in (select customer_id from backstage.customer where place in (13, 14));
create table lab.late_rental as select rental_id, customer_id, rented_at from backstage.late_rental where batch = 1;
create table lab.fact_rental as
select * from backstage.fact_rental where rental_id not in (select rental_id from backstage.late_rental);

grant insert on lab.dim_customer, lab.fact_rental to student;
