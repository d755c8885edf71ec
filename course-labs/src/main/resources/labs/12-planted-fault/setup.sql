call backstage.copy_dim_customer();
create table lab.rental as select rental_id, customer_id, rented_at from backstage.rental;

update lab.dim_customer as version
set expiry_date = case
    when place in (1, 5, 9) then visits[7] + interval '1 hour' -- overlaps the next version
    when place = 6 then visits[2] + interval '1 hour' -- leaves a gap that may contain no rental
    when place = 7 then visits[3] - interval '1 second'
    when place = 30 then '2016-01-01' -- has no open end
end
from backstage.customer
where customer.customer_id = version.customer_id
    and place in (1, 5, 6, 7, 9, 30)
    and version.effective_date = dw.beginning_of_time();

update lab.dim_customer as version
set effective_date = visits[1]
from backstage.customer
where customer.customer_id = version.customer_id and place = 31;
