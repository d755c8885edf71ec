-- One row per source table with error log entries.
select table_name, count(*) as entry_count
from ({filtered_entries}) as entry
group by table_name
order by table_name
