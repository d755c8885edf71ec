-- One row per step of a batch, or per attempt at a step of a job, in order of completion.
select
    step_run_id,
    step,
    item,
    attempt,
    case when error is not null then 'failed' when is_skipped then 'skipped' else 'succeeded' end as status,
    started_at,
    milliseconds,
    rows_in,
    rows_out,
    rows_rejected,
    error,
    batch_id,
    called_run_id
from etl.step_run
where {filter}
order by step_run_id
