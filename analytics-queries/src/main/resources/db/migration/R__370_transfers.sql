-- One row per copy to transfer or to buy, in one plan so that no demand is met twice.
-- Per film, the slots with the highest demand are matched to the copies with the lowest, so no copy is assigned twice
-- and no store is both source and target. An unmatched slot is a purchase if its gain exceeds the replacement cost.
drop function if exists analytics.restocking;
create function analytics.restocking(today date)
returns table (
    film_id bigint, inventory_id bigint, from_store_id bigint, from_rentals bigint, from_copies bigint,
    to_store_id bigint, to_rentals bigint, to_copies bigint, cost numeric, net_gain numeric
)
language sql stable as $$
with demand as materialized (
    select * from analytics.demand(today)
),

open_slots as materialized (
    select
        demand.*,
        discs_wanted / (copies + extra_copies) as demand_per_copy,
        full_gain * analytics.disc_use(discs_wanted, copies + extra_copies) as gain,
        row_number() over (partition by film_id order by discs_wanted / (copies + extra_copies) desc, store_id) as match_rank
    from demand
    cross join generate_series(1, 5) as extra_copies
    -- Each extra copy requires five rentals as evidence, and a demand per copy of at least 0.1.
    where rentals >= 5 * extra_copies and discs_wanted / (copies + extra_copies) >= 0.1
),

-- Only copies that are not rented out can be transferred, and never a store's last usable one.
spare_copies as (
    select
        demand.*,
        released_copies,
        copies - released_copies + 1 as copy_number,
        discs_wanted / (copies - released_copies + 1) as demand_per_copy,
        row_number() over (partition by film_id order by discs_wanted / (copies - released_copies + 1), store_id) as match_rank
    from demand
    cross join generate_series(1, least(coalesce(cardinality(on_shelf), 0), copies - 1)) as released_copies
    where film_id in (select film_id from open_slots)
),

matched_transfers as materialized (
    select
        film_id,
        match_rank,
        (select candidate_id from unnest(spare.on_shelf) as candidate_id order by candidate_id desc offset spare.released_copies - 1 limit 1) as inventory_id,
        spare.store_id,
        spare.rentals,
        spare.copies,
        round((slot.gain - spare.full_gain * analytics.disc_use(spare.discs_wanted, spare.copy_number))::numeric, 2)
        - (select analytics.setting('moving_cost')) as net_gain
    from open_slots as slot
    inner join spare_copies as spare using (film_id, match_rank)
    where slot.demand_per_copy > spare.demand_per_copy
)

select
    slot.film_id,
    transfer.inventory_id,
    transfer.store_id, transfer.rentals, transfer.copies,
    slot.store_id, slot.rentals, slot.copies,
    case when transfer.inventory_id is null then film.replacement_cost else (select analytics.setting('moving_cost')) end,
    coalesce(transfer.net_gain, round(slot.gain::numeric, 2) - film.replacement_cost)
from open_slots as slot
inner join dw.dim_film as film using (film_id)
left join matched_transfers as transfer on transfer.film_id = slot.film_id and transfer.match_rank = slot.match_rank and transfer.net_gain > 0
where transfer.inventory_id is not null or round(slot.gain::numeric, 2) > film.replacement_cost
$$;
comment on function analytics.restocking is 'The plan of copies to transfer and to buy; a purchase has no inventory_id.';

-- One row per copy to transfer. With only_store, the transfers from or to that store.
drop function if exists analytics.transfers;
create function analytics.transfers(as_of date default null, only_store bigint default null)
returns table (
    inventory_id bigint, film_id bigint, title text, from_store text, from_rentals bigint, from_copies bigint,
    to_store text, to_rentals bigint, to_copies bigint, net_gain numeric
)
language sql stable as $$
select
    plan.inventory_id,
    film.film_id,
    analytics.label(film.title, film.film_id),
    analytics.store_label(source_store.name, source_store.store_id), plan.from_rentals, plan.from_copies,
    analytics.store_label(target_store.name, target_store.store_id), plan.to_rentals, plan.to_copies,
    plan.net_gain
from analytics.restocking((select analytics.today(as_of))) as plan
inner join dw.dim_film as film using (film_id)
inner join dw.dim_store as source_store on source_store.store_id = plan.from_store_id
inner join dw.dim_store as target_store on target_store.store_id = plan.to_store_id
where only_store is null or only_store in (plan.from_store_id, plan.to_store_id)
order by plan.net_gain desc, plan.inventory_id
$$;
comment on function analytics.transfers is 'Copies to transfer from stores with low demand to stores with high demand, highest gain first.';

-- One row per store and film to buy for.
drop function if exists analytics.purchases;
create function analytics.purchases(as_of date default null, only_store bigint default null)
returns table (
    store text, film_id bigint, title text, rentals bigint, copies bigint, copies_to_buy bigint, cost numeric, net_gain numeric
)
language sql stable as $$
select
    analytics.store_label(store.name, store.store_id),
    film.film_id,
    analytics.label(film.title, film.film_id),
    max(plan.to_rentals),
    max(plan.to_copies),
    count(*),
    sum(plan.cost),
    sum(plan.net_gain)
from analytics.restocking((select analytics.today(as_of))) as plan
inner join dw.dim_film as film using (film_id)
left join dw.dim_store as store on store.store_id = plan.to_store_id
where plan.inventory_id is null and (only_store is null or store.store_id = only_store)
group by store.store_key, film.film_key
order by 8 desc, store.store_id, film.film_id
$$;
comment on function analytics.purchases is 'Copies to buy where no transfer meets the demand, highest gain first.';
