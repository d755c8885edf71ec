call backstage.copy_dim_customer();
delete from lab.dim_customer where customer_id in (select customer_id from backstage.customer where place in (20, 21));

create table lab.new_rental as select rental_id, customer_id, rented_at from backstage.rental;
