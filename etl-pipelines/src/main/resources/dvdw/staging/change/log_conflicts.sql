-- Logs each row that is superseded by a later row with the same key and last_update, but other values.
insert into etl.error_log (batch_id, table_name, kind, place, line, row_key, reason, raw_text)
select
    extract.batch_id,
    extract.table_name,
    'conflict',
    extract.place,
    staged.etl_line,
    staged.{leading_key},
    'a later row has the same key and last_update but other values, and supersedes it',
    {raw_text}
from classified_row as staged
inner join classified_row as incoming
    on {same_key} and incoming.updated_at is not distinct from staged.updated_at and not incoming.is_conflict_loser
inner join etl.extract on extract.extract_id = staged.etl_extract_id
where staged.is_conflict_loser
    and incoming.etl_state = 'present'
    and not (staged.etl_state = 'present' and {differs_only_in_absent_values})
    and not exists (
        select from etl.key_collision
        where (batch_id, table_name, row_key) = (extract.batch_id, extract.table_name, staged.{leading_key})
    )
order by staged.etl_extract_id, staged.etl_line
