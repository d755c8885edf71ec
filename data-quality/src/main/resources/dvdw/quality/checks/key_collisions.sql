-- Rentals and payments that have the same key as one with a different time, customer or copy.
-- dimension: uniqueness
-- severity: block
-- threshold: 0
-- advice: A key identifies one fact, so one row of each pair would be lost. If two stores or systems generate the same keys,
-- declare each as a source in dvdw.yaml, and give each `local_keys: [rental, payment]`.
-- Accept the batch only if the incoming rows are corrections of the others.
select
    place,
    line,
    incoming_row,
    other_row
from etl.key_collision
where batch_id = {batch}
order by table_name, row_key
