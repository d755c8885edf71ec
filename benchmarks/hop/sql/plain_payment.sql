set jit = off;
\if :full
set enable_nestloop = off;
set enable_mergejoin = off;
\endif
insert into dw.fact_payment
select f.payment_id, f.date_key, coalesce(c.customer_key, 0), coalesce(s.staff_key, 0),
       f.rental_id, f.payment_date, f.amount, f.payment_method, f.payment_type, f.load_id
from stg.v_payment f
left join dw.dim_customer c on c.customer_id = f.customer_id and f.payment_date >= c.valid_from and f.payment_date < c.valid_to
left join dw.dim_staff s on s.staff_id = f.staff_id and f.payment_date >= s.valid_from and f.payment_date < s.valid_to
\if :full
;
alter table dw.fact_payment add primary key (payment_id);
\else
on conflict (payment_id) do update set (date_key, customer_key, staff_key, rental_id, payment_date, amount, payment_method, payment_type, load_id)
  = (excluded.date_key, excluded.customer_key, excluded.staff_key, excluded.rental_id, excluded.payment_date, excluded.amount, excluded.payment_method, excluded.payment_type, excluded.load_id);
\endif
