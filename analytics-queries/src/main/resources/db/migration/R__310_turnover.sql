-- One row per version of a copy that was in stock in the period. A rental's store and film are those of its version.
drop function if exists analytics.discs_held;
create function analytics.discs_held(first_day date, last_day date, only_store bigint)
returns table (
    inventory_id bigint, store_id bigint, film_id bigint, held_from timestamptz, held_until timestamptz, rentals integer
)
language sql stable parallel safe as $$
with rental_counts as (
    select copy_key, count(*)::integer as rentals from analytics.rentals(first_day, last_day, only_store) group by copy_key
)

select inventory_id, store_id, film_id, greatest(effective_date, acquired_at), expiry_date, coalesce(rentals, 0)
from dw.dim_copy
left join rental_counts using (copy_key)
where (only_store is null or store_id = only_store)
    and (
        -- A rented copy was in stock, regardless of its status: a source that is first read after a loss reports
        -- the copy as lost since its acquisition.
        rentals > 0
        or not (is_deleted or is_inferred or copy_key = 0 or status = 'lost')
        and greatest(effective_date, acquired_at, (select analytics.start_of(first_day)))
        < least(expiry_date, (select analytics.start_of(last_day + 1)))
    )
$$;
comment on function analytics.discs_held is 'The copies in stock at any time in a period, with their rentals in it.';

-- One row per store and film.
create or replace function analytics.shelves(first_day date, last_day date, only_store bigint)
returns table (store_id bigint, film_id bigint, rentals bigint, copies bigint)
language sql stable parallel safe as $$
select store_id, film_id, sum(rentals), count(distinct inventory_id)
from analytics.discs_held(first_day, last_day, only_store)
group by film_id, store_id
$$;
comment on function analytics.shelves is 'Rentals and copies in stock, by store and film.';

drop function if exists analytics.turnover;
create function analytics.turnover(first_day date default null, last_day date default null, only_store bigint default null)
returns table (store_id bigint, film_id bigint, rentals bigint, copies bigint, turnover numeric)
language sql stable parallel safe as $$
select store_id, film_id, rentals, copies, analytics.ratio(rentals, copies)
from analytics.shelves(first_day, last_day, only_store)
order by rentals::float8 / nullif(copies, 0) desc nulls last, store_id, film_id
$$;
comment on function analytics.turnover is 'Rentals per copy in stock, by store and film, fastest first.';
