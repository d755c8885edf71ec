-- Whether another export up to this time loaded the staged row, or contained its key while it was current.
exists (
    select
    from etl.export as earlier
    where earlier.table_name = {table_name}
        and earlier.export_id <> {export_id}
        and coalesce(earlier.export_time, '-infinity') <= {export_time}
        and (
            (earlier.export_time >= staged.etl_changed_at - interval '1 microsecond' and earlier.row_keys @> staged.{leading_key})
            or earlier.export_id = (select export_id from etl.extract where extract_id = staged.etl_extract_id)
        )
)
