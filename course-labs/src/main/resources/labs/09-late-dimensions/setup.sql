call backstage.copy_dim_customer();
create table lab.fact_rental as table backstage.fact_rental;

-- Six moves fall before a later version, and three into a current one. Each is at the instant of a rental.
create table lab.late_move as
select customer_id, 'Eastbury' as city, visits[2] as moved_at
from backstage.customer
where place between 7 and 15;

grant insert, update on lab.dim_customer to student;
grant update (customer_key) on lab.fact_rental to student;
