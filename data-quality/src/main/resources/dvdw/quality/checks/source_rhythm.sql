-- Stale sources: no new or changed rows for longer than their expected interval allows.
-- dimension: timeliness
-- severity: warn
-- threshold: 2
-- advice: Check whether the source's export or feed still runs. If it only changes rarely, increase its "every" in dvdw.yaml.
--
-- The threshold is a multiple of the source's "every".
select
    source.source_name,
    source.every,
    last_change.started_at as last_news_at
from {rhythms} as source
cross join lateral (
    select batch.started_at, batch.as_of
    from etl.batch
    inner join etl.table_load using (batch_id)
    where (batch.status = 'published' or batch_id = {batch})
        and table_load.rows_loaded + table_load.rows_deleted > 0
        and (source.source_name = any(table_load.changed_sources)) is not false
        and exists (
            select
            from etl.extract
            where (batch_id, table_name, source_name) = (table_load.batch_id, table_load.table_name, source.source_name)
        )
    order by batch_id desc
    limit 1
) as last_change
where {now} - last_change.started_at > {threshold} * source.every
    -- Skips an archive: a source whose data was already stale when it was loaded.
    and last_change.started_at - greatest(interval '7 days', {threshold} * source.every) < coalesce(
        (select max(greatest(newest_stamp, newest_event)) from etl.watermark where source_name = source.source_name),
        last_change.as_of
    )
