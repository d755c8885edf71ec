-- A source may lack a whole kind of data, such as staff or times of day. A metric that depends on it has no meaning then.
-- A test of a small dimension comes first, so that a fact table is scanned only until its first matching row.
create or replace function analytics.has_data(kind text) returns boolean
language sql stable parallel safe as $$
select case kind
    when 'customers' then exists (select from dw.dim_customer where customer_key <> 0)
    when 'films' then exists (select from dw.dim_film where film_key <> 0) or exists (select from dw.dim_copy where copy_key <> 0)
    when 'copies' then coalesce((select max(copy_key) from dw.fact_rental) > 0, false)
    when 'stores' then exists (select from dw.dim_store where store_key <> 0)
        and exists (select from analytics.trade(null, null, null) where store_key <> 0)
    when 'staff' then exists (select from dw.dim_staff where staff_key <> 0)
        and exists (select from analytics.trade(null, null, null) where staff_key <> 0)
    when 'managers' then exists (select from dw.dim_staff where is_manager)
    when 'payments' then exists (select from dw.fact_payment)
    -- If all other rentals are dates without a time, so are those at midnight.
    when 'times_of_day' then exists (select from dw.fact_rental where rental_time_key > 0)
        or not exists (select from dw.fact_rental where rental_time_key = -1)
    when 'categories' then exists (select from dw.dim_category where category_key <> 0)
    when 'actors' then exists (select from dw.dim_actor where actor_key <> 0)
    when 'ratings' then exists (select from dw.dim_film where rating is not null)
    when 'rental_rates' then exists (select from dw.dim_film where rental_rate is not null)
    when 'rental_durations' then exists (select from dw.dim_film where rental_duration is not null)
    when 'replacement_costs' then exists (select from dw.dim_film where replacement_cost is not null)
    when 'acquisition_dates' then exists (select from dw.dim_copy where acquired_at is not null)
    when 'cities' then exists (select from dw.dim_customer where city is not null)
    when 'tiers' then exists (select from dw.dim_customer where membership_tier is not null)
    when 'addresses_or_tiers' then exists (select from dw.dim_customer where coalesce(address, city, membership_tier) is not null)
end
$$;
comment on function analytics.has_data is 'Whether the warehouse has any data of a kind, such as stores or times_of_day. Null for an unknown kind.';

create or replace function analytics.store_label(name text, store_id bigint) returns text
language sql stable parallel safe as $$
select case
    when store_id is not null then coalesce(nullif(name, ''), 'Store ' || dw.key_text(store_id))
    when analytics.has_data('stores') then 'Unknown'
end
$$;
comment on function analytics.store_label is 'A store''s display name. Null if the warehouse has no stores.';
