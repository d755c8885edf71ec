-- The checked batch (by default the last published load), with its as-of and that of the load before it.
with checked_batch as (
    select coalesce({batch}, (select max(batch_id) from etl.batch where kind = 'load' and status = 'published'), 0) as id
)

select
    checked_batch.id,
    (select greatest(as_of, newest_event) from etl.batch where batch_id = checked_batch.id) as as_of,
    (
        select greatest(as_of, newest_event)
        from etl.batch
        where batch_id < checked_batch.id and kind = 'load' and status = 'published'
        order by batch_id desc
        limit 1
    ) as previous_as_of
from checked_batch
