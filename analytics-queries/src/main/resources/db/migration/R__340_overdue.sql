-- One row per rental that was open at the end of the day. A later rental of the same copy implies an unrecorded return.
create or replace function analytics.discs_out(today date)
returns table (
    rental_id bigint, inventory_id bigint, store_key integer, film_key integer, customer_key integer, rented_on date, due_on date
)
language sql stable parallel safe as $$
select
    rental.rental_id,
    copy.inventory_id,
    rental.store_key,
    rental.film_key,
    rental.customer_key,
    calendar.full_date,
    calendar.full_date + coalesce(film.rental_duration, (select analytics.setting('loan_days')::integer))
from analytics.rentals(null, today, null) as rental
inner join dw.dim_copy as copy using (copy_key)
inner join dw.dim_film as film using (film_key)
inner join dw.dim_date as calendar on calendar.date_key = rental.rental_date_key
where (rental.return_date_key = 0 or rental.return_date_key > dw.date_key(today))
    and not exists (
        select
        from analytics.rentals(null, today, null) as later_rental
        inner join dw.dim_copy as later_copy using (copy_key)
        where later_copy.inventory_id = copy.inventory_id and later_rental.rented_at > rental.rented_at
    )
$$;
comment on function analytics.discs_out is 'The copies that were rented out at the end of a day.';

create or replace function analytics.discs_on(day date) returns setof dw.dim_copy
language sql stable parallel safe as $$
select *
from dw.dim_copy
where greatest(effective_date, acquired_at) < (select analytics.start_of(day + 1))
    and expiry_date >= (select analytics.start_of(day + 1))
    and copy_key <> 0
    and not is_deleted
    and not is_inferred
$$;
comment on function analytics.discs_on is 'Each known copy''s version at the end of a day.';

-- One row per overdue rental. With only_store, its copies; the customer is then null if the home store is another.
drop function if exists analytics.overdue;
create function analytics.overdue(as_of date default null, only_store bigint default null)
returns table (
    rental_id bigint, store text, inventory_id bigint, title text, customer_id bigint, customer text,
    due_on date, days_overdue integer, is_written_off boolean, replacement_cost numeric
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    today date := analytics.today(as_of);
begin
return query
select
    open_rental.rental_id,
    analytics.store_label(store.name, store.store_id),
    open_rental.inventory_id,
    analytics.label(film.title, film.film_id),
    customer.customer_id,
    case when customer.customer_id is not null then analytics.person(customer.first_name, customer.last_name, customer.customer_id) end,
    open_rental.due_on,
    today - open_rental.due_on,
    coalesce(copy.status = 'lost', false),
    film.replacement_cost::numeric
from analytics.discs_out(today) as open_rental
inner join dw.dim_store as store using (store_key)
inner join dw.dim_film as film using (film_key)
inner join dw.dim_customer as rental_customer using (customer_key)
left join analytics.customers_on(today, only_store) as customer on customer.customer_id = rental_customer.customer_id
left join analytics.discs_on(today) as copy on copy.inventory_id = open_rental.inventory_id
where open_rental.due_on < today and (only_store is null or store.store_id = only_store)
order by 9, open_rental.due_on, open_rental.rental_id;
end
$$;
comment on function analytics.overdue is 'Copies that are past their due date, most overdue first and written-off ones last.';
