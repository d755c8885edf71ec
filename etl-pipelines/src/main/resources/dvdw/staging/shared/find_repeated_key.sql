-- The first two lines of one export that have the same key and last_update, but are different facts.
with landed as not materialized (
    select *, hash_record_extended(row({distinguishing_columns}), 0) as fact_hash
    from {rows} as landed
    where etl_extract_id = any({extract_ids}) and etl_state = 'present'
),

repeated_key as (
    select {key}, last_update
    from landed
    group by {key}, last_update
    having min(fact_hash) <> max(fact_hash)
    order by min(etl_extract_id), min(etl_line)
    limit 1
),

first_line as (
    select distinct on (fact_hash) etl_extract_id, etl_line
    from landed
    inner join repeated_key using ({key})
    where landed.last_update is not distinct from repeated_key.last_update
    order by fact_hash, etl_extract_id, etl_line
)

select place || ', line ' || etl_line
from first_line
inner join etl.extract on extract_id = etl_extract_id
order by etl_extract_id, etl_line
limit 2
