delete from lab.late_rental;
insert into lab.late_rental select rental_id, customer_id, rented_at from backstage.late_rental where batch = 2;
