-- The years that dim_date lacks. It is contiguous from the first event to the last,
-- except that an event after the current year, which may be mistyped, adds only its own year.
create temporary table {affected_keys} on commit drop as
with event (event_time) as not materialized (
{event_queries}
),

event_range as materialized (
    select
        min(event_time) as first_event,
        max(event_time) filter (where event_time < {next_year}) as last_past_event,
        max(event_time) as last_event
    from event
),

existing_year as (
    select year from dw.dim_date where month = 1 and day = 1
),

boundary_year (year) as (
    select date_part('year', unnest(array[first_event, last_past_event]))::integer from event_range
    union
    select year from existing_year
)

select generate_series(min(year), max(year)) as year from boundary_year where year < date_part('year', {next_year})
union
select date_part('year', event_time)::integer from event
where event_time >= {next_year} and (select last_event from event_range) >= {next_year}
except
select year from existing_year;
