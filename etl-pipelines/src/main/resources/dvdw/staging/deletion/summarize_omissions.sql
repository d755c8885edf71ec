-- One row: how many staged rows an export repeats, and how many it lacks within its key range.
select
    (
        select count(*)
        from {latest} as staged
        where etl_state = 'present'
            and etl_extract_id <> all({extract_ids})
            and exists (select from {incoming} as incoming where {same_key})
    ) as repeated_count,
    count(*) as missing_count,
    dw.key_text(min({leading_key})) as first_key
from missing_row
where not is_out_of_scope
