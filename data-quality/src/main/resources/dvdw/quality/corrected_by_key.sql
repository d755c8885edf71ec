-- The faults whose key a later extract contains without that fault, or has deleted.
-- A corrected row that equals the stored one is not staged, so the landing table is read too.
with entry as not materialized (
    select * from unclosed_entry where is_latest and has_complete_key
),

key_version as (
    select
        {key} as row_key,
        etl_extract_id,
        max(etl_absent_columns) as absent_columns,
        false as is_deleted,
        count(distinct row({columns})) > 1 as is_conflicting
    from {landing} as incoming
    where {key} in (select row_key from entry)
    group by {key}, etl_extract_id, last_update
    union all
    select {key}, etl_extract_id, etl_absent_columns, etl_state = 'deleted', false
    from {change_log}
    where {key} in (select row_key from entry) and (etl_state = 'deleted' or etl_line > 0)
),

extracted_key as (
    select
        row_key,
        etl_extract_id,
        max(absent_columns) as absent_columns,
        bool_or(is_deleted) as is_deleted,
        bool_or(is_conflicting) as is_conflicting
    from key_version
    group by row_key, etl_extract_id
)

select entry.fault_id
from entry
inner join extracted_key using (row_key)
inner join later_extract on (later_extract.extract_id, later_extract_id) = (entry.extract_id, extracted_key.etl_extract_id)
-- A stale export that only repeats stored rows does not correct a row that was rejected later.
where extracted_key.is_deleted or not later_extract.is_stale and case entry.kind
    when 'rejected' then true
    when 'value_dropped' then entry.column_name = any(later_extract.source_columns)
        and (entry.column_name = any(extracted_key.absent_columns)) is not true
    when 'conflict' then not extracted_key.is_conflicting and entry.column_name is null
end
