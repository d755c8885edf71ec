-- Amounts in more than one currency, within the batch or compared with the last export that specified one.
-- dimension: accuracy
-- severity: block
-- threshold: 0
-- advice: A warehouse supports one currency. Convert the other amounts in the source, or load them into another home directory.
-- Accept the batch only if all amounts are in fact in the same currency.
with currency_extract as not materialized (
    select * from etl.extract where export_id is not null and cardinality(currency_symbols || currency_codes) > 0
),

compared_extract as (
    select * from currency_extract where batch_id = {batch}
    union all
    (
        select * from currency_extract
        where batch_id < {batch} and cardinality(currency_symbols) <= 1 and cardinality(currency_codes) <= 1
        order by extract_id desc
        limit 1
    )
)

select
    place,
    batch_id as batch,
    array_to_string(currency_codes || currency_symbols, ' ') as currencies
from compared_extract
where (select count(distinct symbol) from compared_extract, unnest(currency_symbols) as symbol) > 1
    or (select count(distinct code) from compared_extract, unnest(currency_codes) as code) > 1
order by extract_id
