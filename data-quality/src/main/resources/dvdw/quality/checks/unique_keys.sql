-- Rows superseded by a later row with the same key and last_update but different values.
-- dimension: uniqueness
-- severity: warn
-- threshold: 0
-- advice: If they are distinct records, give each its own key in the source. `dvdw rejects` lists the superseded rows.
--
-- In the star schema, primary keys and unique indexes prevent duplicates.
select
    place,
    line,
    row_key
from etl.open_error
where batch_id >= {since}
    and kind = 'conflict'
    and (is_published or batch_id = {batch})
order by error_id
