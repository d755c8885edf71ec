-- One row per job run, newest first.
select
    job_run_id,
    job,
    status,
    started_at,
    finished_at,
    now() as queried_at,
    current_step,
    (
        select step
        from etl.step_run
        where step_run.job_run_id = job_run.job_run_id
        order by milliseconds desc, step_run_id
        limit 1
    ) as slowest_step,
    error,
    called_by
from etl.job_run
inner join etl.job_run_status using (job_run_id)
where {filter}
order by job_run_id desc
