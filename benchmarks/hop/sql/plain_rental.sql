set jit = off;
\if :full
set enable_nestloop = off;
set enable_mergejoin = off;
\endif
insert into dw.fact_rental
select f.rental_id, f.date_key, coalesce(c.customer_key, 0), coalesce(s.staff_key, 0),
       coalesce(m.film_key, 0), coalesce(o.store_key, 0), f.rental_date, f.return_date, f.rental_price, f.load_id
from stg.v_rental f
left join dw.dim_customer c on c.customer_id = f.customer_id and f.rental_date >= c.valid_from and f.rental_date < c.valid_to
left join dw.dim_staff s on s.staff_id = f.staff_id and f.rental_date >= s.valid_from and f.rental_date < s.valid_to
left join dw.dim_film m on m.film_id = f.film_id
left join dw.dim_store o on o.store_id = f.store_id
\if :full
;
alter table dw.fact_rental add primary key (rental_id);
\else
on conflict (rental_id) do update set (date_key, customer_key, staff_key, film_key, store_key, rental_date, return_date, rental_price, load_id)
  = (excluded.date_key, excluded.customer_key, excluded.staff_key, excluded.film_key, excluded.store_key, excluded.rental_date, excluded.return_date, excluded.rental_price, excluded.load_id);
\endif
