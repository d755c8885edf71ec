-- Anchors each of this batch's entries that has no complete key: to the last accepted row before it in its file, or else
-- to the file's first row. A line number alone cannot distinguish a corrected file from the next day's at the same path.
with entry as materialized (
    select
        error_id,
        line,
        -- A refused batch never runs this statement, so its entries for the same line are anchored with this batch's.
        max(extract_id) filter (where batch_id = {batch}) over (partition by place, line, reason, raw_text) as extract_id
    from etl.error_entry
    inner join etl.extract using (batch_id, table_name, place)
    inner join etl.batch using (batch_id)
    where table_name = {table_name} and closed_batch_id is null and not has_complete_key
        and digest is not null and status <> 'published'
),

file as materialized (
    select array_agg(distinct extract_id) as extract_ids from entry where extract_id is not null having count(*) > 0
),

file_line as (
    select error_id, extract_id, line, null::bigint[] as line_and_key from entry where extract_id is not null
    union all
    select null, etl_extract_id, etl_line, array[etl_line, {key}]
    from file
    inner join {landing} as landed on etl_extract_id = any(extract_ids)
    union all
    select null, etl_extract_id, etl_line, array[etl_line, {key}]
    from file
    inner join {change_log} on etl_extract_id = any(extract_ids)
    where etl_batch_id = {batch} and etl_line > 0
),

anchored_entry as (
    select
        error_id,
        coalesce(
            max(line_and_key) over (partition by extract_id order by line rows unbounded preceding),
            min(line_and_key) over (partition by extract_id)
        ) as anchor
    from file_line
    where exists (table file)
)

update etl.error_log
set anchor_key = anchor[2], anchor_offset = line - anchor[1]
from anchored_entry
where error_log.error_id = anchored_entry.error_id and anchored_entry.error_id is not null
