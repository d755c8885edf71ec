-- One row per batch and per job run, newest first.
select false as is_job_run, batch_id as id, started_at
from etl.batch
union all
select true, job_run_id, started_at
from etl.job_run
order by started_at desc, is_job_run, id desc
