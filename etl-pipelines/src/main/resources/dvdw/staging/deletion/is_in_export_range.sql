-- Whether the staged row is within the export's key range and, for a fact, was last changed within the export's period.
staged.{leading_key} between (select min({leading_key}) from {incoming} as incoming) and (select max({leading_key}) from {incoming} as incoming)
and (
    not {has_events}
    or coalesce(last_update, {newest_event}) >= (select min(coalesce(last_update, {newest_event})) from {incoming} as incoming)
)
-- A part that was skipped as a duplicate file still contains its rows.
and etl_extract_id not in (select extract_id from etl.extract where table_name = {table_name} and place = any({duplicate_file_names}::text[]))
