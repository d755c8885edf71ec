-- One row per move or tier change in the period. The windows before and after have equal length: change_days, or less
-- near the start or end of the data. The day of the change belongs to neither.
drop function if exists analytics.customer_changes;
create function analytics.customer_changes(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    customer_id bigint, customer text, change text, changed_on date, changed_from text, changed_to text,
    days_compared integer, rentals_before bigint, rentals_after bigint
)
language plpgsql stable set plan_cache_mode = force_custom_plan as $$
#variable_conflict use_column
declare
    data_range analytics.warehouse := (select warehouse from analytics.warehouse);
    change_days integer := analytics.setting('change_days');
begin
return query
with changes as materialized (
    select
        row_number() over () as change_number,
        new_version.customer_id,
        analytics.person(new_version.first_name, new_version.last_name, new_version.customer_id) as customer,
        change_types.change,
        change_types.changed_from,
        change_types.changed_to,
        new_version.version,
        changed_on,
        greatest(least(change_days, data_range.today - changed_on, changed_on - data_range.first_rental), 0) as window_days
    from dw.dim_customer as new_version
    inner join dw.dim_customer as old_version on old_version.customer_id = new_version.customer_id and old_version.expiry_date = new_version.effective_date
    cross join date(new_version.effective_date at time zone data_range.timezone) as changed_on
    -- A comparison with null is not true, so a late-arriving address does not count as a move.
    cross join lateral (
        values
        ('move', old_version.city, new_version.city, old_version.address <> new_version.address or old_version.city <> new_version.city),
        ('tier', old_version.membership_tier, new_version.membership_tier, old_version.membership_tier <> new_version.membership_tier)
    ) as change_types (change, changed_from, changed_to, has_changed)
    where new_version.version > 1
        and change_types.has_changed
        and changed_on between coalesce(first_day, changed_on) and coalesce(last_day, changed_on)
        and (only_store is null or new_version.store_id = only_store)
),

comparison_windows as materialized (
    select
        change_number,
        version.customer_key,
        dw.date_key(changed_on - window_days) as first_key,
        dw.date_key(changed_on) as change_key,
        dw.date_key(changed_on + window_days) as last_key
    from changes
    inner join dw.dim_customer as version using (customer_id)
),

rental_counts as (
    select
        change_number,
        count(*) filter (where rental_date_key < change_key) as count_before,
        count(*) filter (where rental_date_key > change_key) as count_after
    from comparison_windows
    inner join analytics.rentals(first_day - change_days, last_day + change_days, null) using (customer_key)
    where rental_date_key between first_key and last_key
    group by change_number
)

select customer_id, customer, change, changed_on, changed_from, changed_to, window_days, coalesce(count_before, 0), coalesce(count_after, 0)
from changes
left join rental_counts using (change_number)
order by changed_on desc, customer_id, version desc, change;
end
$$;
comment on function analytics.customer_changes is 'Each customer''s rentals before and after a move or a tier change, latest first.';

-- One row for moves, and one per tier transition. Changes with windows of fewer than 14 days are excluded.
drop function if exists analytics.change_effects;
create function analytics.change_effects(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    change text, changed_from text, changed_to text, changes bigint,
    rentals_before bigint, rentals_after bigint, change_percent numeric
)
language sql stable as $$
select
    change,
    case when change = 'tier' then changed_from end,
    case when change = 'tier' then changed_to end,
    count(*),
    sum(rentals_before)::bigint,
    sum(rentals_after)::bigint,
    analytics.change(sum(rentals_after), sum(rentals_before))
from analytics.customer_changes(first_day, last_day, only_store)
where days_compared >= 14
group by 1, 2, 3
order by 1, 4 desc, 2, 3
$$;
comment on function analytics.change_effects is 'Rentals before and after moves and tier changes, summed by kind.';
