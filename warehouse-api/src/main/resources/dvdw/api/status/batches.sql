-- One row per batch, newest first. Only a published batch has loaded or deleted rows.
select
    batch.batch_id,
    batch.kind,
    run_status.status,
    batch.started_at,
    batch.finished_at,
    now() as queried_at,
    coalesce(published.rows_read, steps.rows_read) as rows_read,
    published.rows_loaded,
    published.rows_unchanged,
    coalesce(published.rows_rejected, steps.rows_rejected) as rows_rejected,
    published.rows_deleted,
    batch.message,
    steps.parent_job_run_id
from etl.batch
inner join etl.batch_run_status as run_status using (batch_id)
cross join lateral (
    select
        sum(rows_read) as rows_read,
        sum(rows_loaded) as rows_loaded,
        sum(rows_unchanged) as rows_unchanged,
        sum(rows_rejected) as rows_rejected,
        sum(rows_deleted) as rows_deleted
    from etl.table_load
    where table_load.batch_id = batch.batch_id and batch.status = 'published'
) as published
-- A refusal rolls back etl.table_load, but the counts of the extract steps are already committed.
cross join lateral (
    select
        sum(rows_in) filter (where job_run_id is null and step like 'extract %') as rows_read,
        sum(rows_rejected) filter (where job_run_id is null and step like 'extract %') as rows_rejected,
        max(job_run_id) as parent_job_run_id
    from etl.step_run
    where step_run.batch_id = batch.batch_id
) as steps
where {filter}
order by batch.batch_id desc
