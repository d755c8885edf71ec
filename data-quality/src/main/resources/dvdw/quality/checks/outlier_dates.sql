-- Rentals, returns and payments dated far later than all others.
-- dimension: accuracy
-- severity: warn
-- threshold: 0
-- advice: Check for a mistyped year or month. They were loaded with that date, but advance neither the as-of nor "today".
select
    table_name,
    row_key as id,
    column_name,
    event_time as dated
from etl.recent_event
where is_outlier
order by event_time, table_name, row_key, column_name
