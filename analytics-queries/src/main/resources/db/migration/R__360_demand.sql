-- The marginal utilisation of a copy. A store's copies of a film are a loss system: a customer who finds all of them
-- rented out does not wait. The Erlang B formula gives the blocking probability.
create or replace function analytics.disc_use(discs_wanted float8, disc_number bigint) returns float8
language plpgsql immutable parallel safe as $$
declare
    blocking_probability float8 := 1;
    previous_probability float8;
begin
    for copy_count in 1..disc_number loop
        previous_probability := blocking_probability;
        blocking_probability := discs_wanted * previous_probability / (copy_count + discs_wanted * previous_probability);
        if previous_probability < 1e-9 then
            return 0;
        end if;
    end loop;
    return discs_wanted * (previous_probability - blocking_probability);
end
$$;
comment on function analytics.disc_use is 'The marginal utilisation of a store''s nth copy of a film, given the offered load.';

-- One row per store and film with stock or recent rentals.
--   discs_wanted: the offered load, that is the mean number of copies rented out if stock were unlimited.
--   full_gain: the revenue of a fully utilised copy, with demand falling linearly to zero over payback_days.
drop function if exists analytics.demand;
create function analytics.demand(today date)
returns table (
    store_id bigint, film_id bigint, rentals bigint, copies bigint, on_shelf bigint[], discs_wanted float8, full_gain float8
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    period_start date := analytics.first_known(today - analytics.setting('demand_days')::integer + 1);
    period_start_at timestamptz := analytics.start_of(period_start);
    period_end_at timestamptz := analytics.start_of(today + 1);
    payback_days float8 := analytics.setting('payback_days');
    loan_days float8 := analytics.setting('loan_days');
    annual_decay_factor float8 := 1 - analytics.setting('yearly_fade_percent') / 100;
begin
return query
with rental_counts as materialized (
    select
        store_key, film_key, count(*) as rentals, min(rented_at) as first_rented_at,
        sum(rental_days) filter (where is_returned) as total_rental_days, count(*) filter (where is_returned) as return_count
    from analytics.rentals(period_start, today, null)
    cross join lateral (select rental_days >= 0 and return_date_key <= dw.date_key(today) as is_returned) as state
    group by store_key, film_key
),

film_rates as materialized (
    select
        film.film_key,
        film.film_id,
        greatest(coalesce(sum(total_rental_days)::float8 / nullif(sum(return_count), 0), film.rental_duration, loan_days), 1) as avg_rental_days,
        film.rental_rate::float8 * greatest(
            power(annual_decay_factor, least(greatest(date_part('year', today) - film.release_year, 0), 100)), 0.25
        ) as decayed_price
    from rental_counts
    inner join dw.dim_film as film using (film_key)
    where film.film_id is not null
    group by film.film_key
),

rented_out_copies as materialized (
    select inventory_id, due_on from analytics.discs_out(today)
),

-- Damaged copies and copies more than 14 days overdue are not usable.
usable_stock as (
    select
        coalesce(store.store_key, 0) as store_key,
        copy.film_id,
        count(*) as copies,
        min(greatest(copy.effective_date, copy.acquired_at, period_start_at)) as in_stock_from,
        array_agg(copy.inventory_id) filter (where rented_out_copies.inventory_id is null) as on_shelf
    from analytics.discs_on(today) as copy
    left join dw.dim_store as store using (store_id)
    left join rented_out_copies using (inventory_id)
    where copy.status not in ('lost', 'damaged') and (rented_out_copies.due_on is null or rented_out_copies.due_on >= today - 14)
    group by 1, 2
),

-- Subtracting one rental offsets selection bias: the highest of many counts overestimates its rate.
store_films as (
    select
        store_key, film_id, coalesce(rentals, 0) as rentals, coalesce(copies, 0) as copies, on_shelf,
        greatest(coalesce(rentals, 0) - 1, 0.5) / greatest(analytics.days(period_end_at - least(in_stock_from, first_rented_at)), 14) as daily_rentals
    from usable_stock
    full join (
        select store_key, film_rates.film_id, rental_counts.rentals, rental_counts.first_rented_at
        from rental_counts
        inner join film_rates using (film_key)
    ) as recent using (store_key, film_id)
)

select
    store_id,
    film_id,
    rentals,
    copies,
    on_shelf,
    -- Rentals are censored while all copies are rented out, so the rate is divided by the estimated availability.
    daily_rentals * avg_rental_days
    / (1 - power(least(daily_rentals * avg_rental_days / greatest(copies, 1), 0.8), least(greatest(copies, 1), 20))),
    decayed_price * payback_days / 2 / avg_rental_days
from store_films
inner join film_rates using (film_id)
inner join dw.dim_store using (store_key)
-- A business without stores is one store, the unknown member.
where store_key <> 0 or not (select analytics.has_data('stores'));
end
$$;
comment on function analytics.demand is 'Recent demand and usable stock, by store and film.';
