-- The baseline rows that an export lacks. One row per key.
-- A rejected row was present in the export, so its key is not missing.
create temporary table missing_row as
select staged.*, {is_out_of_scope} as is_out_of_scope
from {baseline} as staged
where staged.etl_state = 'present'
    and {is_in_scan_range}
    and not {is_in_export}
    and not exists (
        select from etl.error_log
        where batch_id = (select batch_id from etl.export where export_id = {export_id})
            and table_name = {table_name}
            and kind = 'rejected'
            and place not in (select place from etl.extract where table_name = {table_name} and source_name = any({peer_sources}))
            and row_key = staged.{leading_key}
    )
