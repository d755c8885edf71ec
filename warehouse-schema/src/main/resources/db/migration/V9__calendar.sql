-- Days and minutes in the warehouse's time zone. Loads add days, a whole year at a time.
create table dw.dim_date (
    date_key integer primary key,
    full_date date unique,
    year integer,
    quarter integer,
    month integer,
    day integer,
    iso_year integer,
    iso_week integer,
    weekday integer,
    month_start date,
    is_weekend boolean,
    month_name text,
    weekday_name text
);
comment on table dw.dim_date is 'One row per day, and key 0 for "not yet" or "unknown".';
comment on column dw.dim_date.date_key is 'The day as yyyymmdd.';
comment on column dw.dim_date.full_date is 'The day.';
comment on column dw.dim_date.year is 'The calendar year.';
comment on column dw.dim_date.quarter is '1 to 4.';
comment on column dw.dim_date.month is '1 to 12.';
comment on column dw.dim_date.day is 'The day of the month.';
comment on column dw.dim_date.iso_year is 'The year that the ISO week belongs to.';
comment on column dw.dim_date.iso_week is '1 to 53.';
comment on column dw.dim_date.weekday is '1 for Monday to 7 for Sunday.';
comment on column dw.dim_date.month_start is 'The first day of the month.';
comment on column dw.dim_date.is_weekend is 'Saturday or Sunday.';
comment on column dw.dim_date.month_name is 'In English.';
comment on column dw.dim_date.weekday_name is 'In English.';
insert into dw.dim_date (date_key) values (0);

create function dw.date_key(day date) returns integer
language sql immutable parallel safe
return (date_part('year', day) * 10000 + date_part('month', day) * 100 + date_part('day', day))::integer;
comment on function dw.date_key is 'A day as yyyymmdd.';

-- Midnight is 0000, so this is the one dimension whose key 0 is a real member. No fact lacks a time.
create table dw.dim_time (
    time_key integer primary key,
    time_of_day time not null unique,
    hour integer not null,
    minute integer not null,
    day_part text not null
);
comment on table dw.dim_time is 'One row per minute of the day.';
comment on column dw.dim_time.time_key is 'The minute as hhmm; 0 is midnight.';
comment on column dw.dim_time.time_of_day is 'The start of the minute.';
comment on column dw.dim_time.hour is '0 to 23.';
comment on column dw.dim_time.minute is '0 to 59.';
comment on column dw.dim_time.day_part is 'night, morning, afternoon or evening, six hours each.';

insert into dw.dim_time
select
    hour * 100 + minute,
    make_time(hour, minute, 0),
    hour,
    minute,
    (array['night', 'morning', 'afternoon', 'evening'])[hour / 6 + 1]
from generate_series(0, 23) as hour
cross join generate_series(0, 59) as minute;

create function dw.time_key(clock time) returns integer
language sql immutable parallel safe
return (date_part('hour', clock) * 100 + date_part('minute', clock))::integer;
comment on function dw.time_key is 'A time of day as hhmm.';
