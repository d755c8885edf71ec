-- The sources have no shift schedule. A shift is inferred to run from the hour of an employee's first rental of the day
-- in a store to the hour of the last.
drop function if exists analytics.shifts;
create function analytics.shifts(first_day date, last_day date, only_store bigint)
returns table (staff_key integer, store_key integer, date_key integer, rentals bigint, hours integer[])
language sql stable parallel safe as $$
select
    staff_key, store_key, rental_date_key, count(*),
    array_agg(rental_time_key / 100 order by rental_time_key / 100) filter (where rental_time_key >= 0 and (select analytics.has_data('times_of_day')))
from analytics.rentals(first_day, last_day, only_store)
group by rental_date_key, store_key, staff_key
$$;
comment on function analytics.shifts is 'One row per version of an employee, store and day worked, with each rental''s hour, in order, if it has one.';

-- One row per version of an employee and group of measures, for the caller to sum. Raw counts are confounded by busy
-- shifts, so each employee is also compared with each colleague over the hours in which their shifts overlap.
-- Facts reference the version effective at their time, so a transfer or a promotion splits the measures there.
create or replace function analytics.staff_figures(first_day date, last_day date, only_store bigint)
returns table (
    staff_key integer, store_key integer, shifts bigint, rentals bigint, revenue numeric,
    is_against_other_role boolean, own_rentals bigint, colleague_rentals bigint
)
language sql stable parallel safe as $$
with shifts as materialized (
    select * from analytics.shifts(first_day, last_day, only_store)
),

-- width_bucket is a binary search: here for the number of rentals by the end of an hour.
overlap_rentals as materialized (
    select
        own_shift.staff_key,
        colleague.staff_key as colleague_key,
        sum(
            width_bucket(colleague.hours[cardinality(colleague.hours)], own_shift.hours) - width_bucket(colleague.hours[1] - 1, own_shift.hours)
        ) as rentals
    from shifts as own_shift
    inner join shifts as colleague using (store_key, date_key)
    where colleague.staff_key <> own_shift.staff_key and (store_key <> 0 or not (select analytics.has_data('stores')))
    group by own_shift.staff_key, colleague.staff_key
),

colleague_pairs as (
    select overlap_rentals.*, employee.is_manager <> colleague.is_manager as is_against_other_role
    from overlap_rentals
    inner join dw.dim_staff as employee using (staff_key)
    inner join dw.dim_staff as colleague on colleague.staff_key = overlap_rentals.colleague_key
    where employee.staff_id <> colleague.staff_id
)

select staff_key, store_key, count(*), sum(rentals)::bigint, 0.00, false, 0::bigint, 0::bigint
from shifts
group by staff_key, store_key
union all
select staff_key, null, 0, 0, sum(revenue), false, 0, 0
from analytics.payments(first_day, last_day, only_store)
group by staff_key
union all
select staff_key, null, 0, 0, 0.00, is_against_other_role, rentals, 0 from colleague_pairs
union all
select colleague_key, null, 0, 0, 0.00, is_against_other_role, 0, rentals from colleague_pairs
$$;
comment on function analytics.staff_figures is 'The additive measures of the staff and managers metrics.';

create or replace function analytics.pace(own_rentals numeric, colleague_rentals numeric) returns numeric
language sql immutable parallel safe as $$
select case when own_rentals + colleague_rentals >= 30 then analytics.ratio(100 * own_rentals, colleague_rentals, 0) end
$$;
comment on function analytics.pace is 'Rentals served for every 100 of a colleague''s; null on fewer than 30 between them.';

-- One row per employee.
drop function if exists analytics.staff;
create function analytics.staff(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    staff_id bigint, employee text, stores bigint, shifts bigint, rentals bigint, revenue numeric,
    rentals_per_shift numeric, pace numeric
)
language sql stable parallel safe as $$
select
    staff_id,
    analytics.person(max(first_name), max(last_name), staff_id),
    count(distinct nullif(store_key, 0)),
    sum(shifts)::bigint,
    sum(rentals)::bigint,
    sum(revenue),
    analytics.ratio(sum(rentals), sum(shifts), 1),
    analytics.pace(sum(own_rentals), sum(colleague_rentals))
from analytics.staff_figures(first_day, last_day, only_store)
inner join dw.dim_staff using (staff_key)
group by staff_id
order by 8 desc nulls last, 5 desc, staff_id
$$;
comment on function analytics.staff is 'Each employee against colleagues in the same store and hours.';

-- One row per role, as of the time of the rental.
drop function if exists analytics.managers;
create function analytics.managers(first_day date default null, last_day date default null, only_store bigint default null)
returns table (
    role text, employees bigint, shifts bigint, rentals bigint, revenue numeric, rentals_per_shift numeric, pace numeric
)
language sql stable parallel safe as $$
select
    case when is_manager then 'manager' else 'other' end,
    count(distinct staff_id),
    sum(shifts)::bigint,
    sum(rentals)::bigint,
    sum(revenue),
    analytics.ratio(sum(rentals), sum(shifts), 1),
    analytics.pace(
        sum(own_rentals) filter (where is_against_other_role), sum(colleague_rentals) filter (where is_against_other_role)
    )
from analytics.staff_figures(first_day, last_day, only_store)
inner join dw.dim_staff using (staff_key)
group by 1
order by 1
$$;
comment on function analytics.managers is 'Managers against the other employees in the same store and hours.';
