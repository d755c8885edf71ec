-- The faults without a complete key whose expected line has an accepted row with values that match the raw text.
with accepted_row as (
    select expected_line.*, to_jsonb(landed) as fields
    from expected_line
    inner join {landing} as landed using (etl_extract_id, etl_line)
    union all
    select expected_line.*, to_jsonb(staged)
    from expected_line
    inner join {change_log} as staged using (etl_extract_id, etl_line)
    where etl_batch_id = {batch}
)

select fault_id
from accepted_row
where not exists (
    select
    from regexp_split_to_table(accepted_row.raw_text, ', (?=[a-z0-9_]+=)') as pair
    cross join lateral (select split_part(pair, '=', 1), btrim(substr(pair, strpos(pair, '=') + 1))) as raw (name, text)
    cross join lateral (select jsonb_typeof(fields -> raw.name), fields ->> raw.name) as parsed (type, text)
    where raw.name not in (accepted_row.column_name, 'last_update')
        -- Values in other formats are not compared.
        and case
            when parsed.type = 'number' and parsed.text ~ '^\d{19}$'
                -- A mapped id is compared by its code, unless the key is composite.
                then raw.text !~ '^\[' and regexp_replace(lower(raw.text), '^0+|\.0+$', '', 'g')
                    <> ltrim(lower(dw.key_text(parsed.text::bigint)), '0')
            when parsed.type = 'number' and raw.text ~ '^-?\d+([.,]\d\d?)?$'
                then replace(raw.text, ',', '.')::numeric <> parsed.text::numeric
            when parsed.type = 'string' and parsed.text ~ '^\d{4}-\d\d-\d\dT'
                then raw.text ~ '^\d{4}-\d\d-\d\d([ T][0-9:.]+)?$' and left(raw.text, 10) <> left(parsed.text, 10)
            when parsed.type = 'string' then raw.text <> btrim(parsed.text)
        end
)
