-- One row per other name under which a location supplied a table, and only before this name first did.
select source_name
from etl.extract
where table_name = {table_name} and source_location = {location} and source_name <> {source_name} and export_id is not null
group by source_name
having max(export_id) < all(select export_id from etl.export where table_name = {table_name} and source_name = {source_name})
