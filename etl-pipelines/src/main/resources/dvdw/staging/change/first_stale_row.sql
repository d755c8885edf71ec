-- The first row that would replace values from a later export, with their count. Key collisions are refused separately.
select extract.place, etl_line, dw.key_text({leading_key}) as row_key, count(*) over () as stale_count
from classified_row
inner join etl.extract on extract_id = etl_extract_id
where is_appended
    and may_be_stale
    and not exists (
        select from etl.key_collision
        where (batch_id, table_name, row_key) = (extract.batch_id, extract.table_name, {leading_key})
    )
order by etl_extract_id, etl_line
limit 1
