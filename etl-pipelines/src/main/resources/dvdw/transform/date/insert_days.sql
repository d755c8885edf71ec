-- One row per day of each missing year.
insert into dw.dim_date
select
    dw.date_key(day::date),
    day,
    extract(year from day),
    extract(quarter from day),
    extract(month from day),
    extract(day from day),
    extract(isoyear from day),
    extract(week from day),
    extract(isodow from day),
    date_trunc('month', day),
    extract(isodow from day) >= 6,
    to_char(day, 'FMMonth'),
    to_char(day, 'FMDay')
from {affected_keys}
cross join lateral generate_series(
    make_date(year, 1, 1)::timestamp, make_date(year, 12, 31)::timestamp, interval '1 day'
) as day
order by day;
