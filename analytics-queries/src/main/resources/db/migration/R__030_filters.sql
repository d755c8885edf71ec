-- The row filters on which every metric is built. Days are inclusive, and null means "no limit".
-- The planner inlines these functions, so they cost nothing. Their bodies are quoted, like those of all metrics:
-- PostgreSQL then records no dependency between them, and Flyway can run any one file again alone.
create or replace function analytics.rentals(first_day date, last_day date, only_store bigint)
returns setof dw.fact_rental
language sql stable parallel safe as $$
select *
from dw.fact_rental
where (first_day is null or rental_date_key >= dw.date_key(first_day))
    and (last_day is null or rental_date_key <= dw.date_key(last_day))
    and (only_store is null or store_key = (select store_key from dw.dim_store where store_id = only_store))
$$;
comment on function analytics.rentals is 'The rentals of a period and a store.';

create or replace function analytics.payments(first_day date, last_day date, only_store bigint)
returns setof dw.fact_payment
language sql stable parallel safe as $$
select *
from dw.fact_payment
where (first_day is null or payment_date_key >= dw.date_key(first_day))
    and (last_day is null or payment_date_key <= dw.date_key(last_day))
    and (only_store is null or store_key = (select store_key from dw.dim_store where store_id = only_store))
$$;
comment on function analytics.payments is 'The payments of a period and a store.';

-- A union of the two fact tables, because a join would repeat a rental for each of its payments.
create or replace function analytics.trade(first_day date, last_day date, only_store bigint)
returns table (
    date_key integer, store_key integer, film_key integer, customer_key integer, staff_key integer,
    rentals integer, rental_days integer, revenue numeric
)
language sql stable parallel safe as $$
select rental_date_key, store_key, film_key, customer_key, staff_key, 1, rental_days, null::numeric
from analytics.rentals(first_day, last_day, only_store)
union all
select payment_date_key, store_key, film_key, customer_key, staff_key, 0, null::integer, revenue::numeric
from analytics.payments(first_day, last_day, only_store)
$$;
comment on function analytics.trade is 'One row per rental and one per payment, on their conformed dimensions.';

create or replace function analytics.customers_on(day date, only_store bigint) returns setof dw.dim_customer
language sql stable parallel safe as $$
select *
from dw.dim_customer
where effective_date < (select analytics.start_of(day + 1))
    and expiry_date >= (select analytics.start_of(day + 1))
    and (only_store is null or store_id = only_store)
$$;
comment on function analytics.customers_on is 'Each customer''s version at the end of a day; with a store, those whose home store it was.';

-- An outer join, because a subquery under "or" is rescanned for each row once its hash table exceeds work_mem.
create or replace function analytics.versions_of_customers_on(day date, only_store bigint)
returns table (customer_key integer, customer_id bigint)
language sql stable parallel safe as $$
select version.customer_key, version.customer_id
from dw.dim_customer as version
left join analytics.customers_on(day, only_store) as store_customer
    on only_store is not null and store_customer.customer_id = version.customer_id
where version.customer_key <> 0 and (only_store is null or store_customer.customer_id is not null)
$$;
comment on function analytics.versions_of_customers_on is 'Every version of the customers whose home store it was on a day; with no store, of all. Walk-in customers are excluded.';
