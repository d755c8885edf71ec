-- Rows rejected because a required value is missing or invalid.
-- dimension: completeness
-- severity: warn
-- threshold: 0
-- advice: Correct the rows in the source and load again, or dismiss them. `dvdw rejects` lists and dismisses them.
select
    place,
    line,
    reason
from etl.open_error
where batch_id >= {since}
    and kind = 'rejected'
    -- `dvdw rejects` lists a refused batch's entries too, but they affect no published data.
    and (is_published or batch_id = {batch})
order by error_id
