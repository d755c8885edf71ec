-- One row per step of a job run, executed or not, with the totals of its attempts.
-- The last attempt determines whether the step failed. A loop is skipped only if every item was.
with attempt_totals as (
    select
        step,
        case
            when (array_agg(status order by step_run_id desc))[1] = 'failed' then 'failed'
            when bool_and(status = 'skipped') then 'skipped'
            else 'succeeded'
        end as status,
        count(*) as attempt_count,
        sum(milliseconds) as milliseconds,
        sum(rows_in) as rows_in,
        sum(rows_out) as rows_out,
        sum(rows_rejected) as rows_rejected,
        max(batch_id) as batch_id,
        max(called_run_id) as called_run_id
    from ({step_runs}) as attempt
    group by step
)

select
    step,
    job_step.kind,
    job_step.on_success,
    job_step.on_failure,
    job_step.on_skip,
    attempt_totals.status,
    attempt_totals.attempt_count,
    attempt_totals.milliseconds,
    attempt_totals.rows_in,
    attempt_totals.rows_out,
    attempt_totals.rows_rejected,
    attempt_totals.batch_id,
    attempt_totals.called_run_id
from etl.job_step
left join attempt_totals using (step)
where job_step.job_run_id = {job_run_id}
order by job_step.position
