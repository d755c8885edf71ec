-- One row per other export of the same table and series as this export.
select other.export_id, other.export_time, other.row_keys, other.export_time <= this_export.export_time as is_earlier
from etl.export as this_export
inner join etl.export as other using (table_name)
where this_export.export_id = {export_id}
    and other.export_id <> this_export.export_id
    and other.source_name <> all({peer_sources})
    and etl.continues_export(this_export.source_name, this_export.row_keys, other.source_name, other.row_keys)
