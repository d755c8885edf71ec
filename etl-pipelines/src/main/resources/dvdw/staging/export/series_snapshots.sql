-- One row per published snapshot of the same series as this export, oldest first.
select later.export_id, later.export_time, later.newest_event, later.row_keys
from etl.export as this_export
inner join etl.export as later using (table_name)
where this_export.export_id = {export_id}
    and later.export_id <> this_export.export_id
    and later.is_snapshot
    and later.source_name <> all({peer_sources})
    and etl.continues_export(later.source_name, later.row_keys, this_export.source_name, this_export.row_keys)
order by later.export_time, later.export_id
