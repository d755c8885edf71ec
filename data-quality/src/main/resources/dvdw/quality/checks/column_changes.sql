-- Source columns that were added, or changed in a way that does not block the load.
-- dimension: drift
-- severity: warn
-- threshold: 0
-- advice: No action is needed if you expected the change. It is reported once.
select
    table_name,
    place,
    column_name,
    change
from etl.column_changes({batch})
where not is_harmful
order by table_name, column_name
