-- For each fault without a complete key, the lines of later files at which its corrected row would be.
create temporary table expected_line as
with entry as not materialized (
    select * from unclosed_entry where not has_complete_key
),

anchor as (
    select {key} as anchor_key, etl_extract_id, etl_line, false as is_change
    from {landing} as landed
    where {key} in (select anchor_key from entry)
    union all
    select {key}, etl_extract_id, etl_line, exists (
        select from {change_log} as earlier where earlier.{key} = staged.{key} and earlier.etl_extract_id < staged.etl_extract_id
    )
    from {change_log} as staged
    where {key} in (select anchor_key from entry) and etl_batch_id = {batch} and etl_line > 0
)

select fault_id, raw_text, column_name, etl_extract_id, anchor.etl_line + anchor_offset as etl_line
from entry
inner join anchor using (anchor_key)
inner join later_extract on (later_extract.extract_id, later_extract_id) = (entry.latest_extract_id, etl_extract_id)
group by fault_id, raw_text, column_name, etl_extract_id, anchor.etl_line, anchor_offset
-- An incremental file may repeat the anchor's key with new values. A malformed line has no raw text to rule that out.
having raw_text <> '' or not bool_or(is_change)
union
select fault_id, raw_text, column_name, later_extract_id, line
from entry
inner join later_extract using (extract_id)
-- A link table's row has too few values to be identified by them, so only its anchor is used, if it has one.
where is_latest and place = later_extract_name and raw_text <> '' and (row_key is null or anchor_key is null);

analyze expected_line
