-- Whether the staged row belongs to another series of exports, such as another store's. It belongs to this series if
-- an export of the series loaded it, or if the series' previous export is later than the row and contained its key.
not (
    staged.etl_extract_id in (select extract_id from etl.extract where export_id in (select export_id from ({series}) as series))
    or (
        staged.{leading_key} <@ (
            select row_keys + int8multirange() from ({series}) as series where is_earlier order by export_time desc, export_id desc limit 1
        )
        and staged.etl_extract_id in (
            select extract_id from etl.extract inner join etl.export using (export_id)
            where export_time < (select max(export_time) from ({series}) as series where is_earlier)
        )
    ) is true
)
