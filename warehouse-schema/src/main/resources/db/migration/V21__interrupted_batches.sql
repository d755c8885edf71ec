-- A killed load is interrupted, both before and after the next load has cleaned up, and it has no duration.
update etl.batch set finished_at = null where status = 'failed' and message = 'Interrupted before it was published.';
comment on column etl.batch.finished_at is 'When it reached its last status; null while it runs, and if it was killed.';

-- A running load holds an advisory lock, which the server releases when the load's process dies.
create view etl.batch_run_status as
select
    batch_id,
    case
        when status = 'pending' and exists (
            select
            from pg_locks
            where locktype = 'advisory' and granted and objsubid = 1
                and database = (select oid from pg_database where datname = current_database())
                and (classid::bigint << 32 | objid::bigint) = hashtext('dvdw load')
        ) then 'running'
        when status in ('pending', 'failed') and finished_at is null then 'interrupted'
        else status::text
    end as status
from etl.batch;
comment on view etl.batch_run_status is 'One row per batch, with the status that `dvdw status` and the console show.';
comment on column etl.batch_run_status.batch_id is 'The batch.';
comment on column etl.batch_run_status.status is 'running, published, refused, failed, or interrupted if its process died.';
