-- Daily loads that were not published by their deadline.
-- dimension: timeliness
-- severity: warn
-- threshold: 0
-- advice: Check why the scheduled load did not run or finish: `dvdw status` lists the latest batches.
with deadline as (
    select ({now}::timestamp - {alert}::interval)::date + {alert} as alert_at
),

schedule as (
    select
        ((alert_at - {due}::interval)::date + {due})::timestamptz as due_at,
        alert_at::timestamptz
    from deadline
),

last_load as (
    select * from etl.batch where kind = 'load' and status = 'published' order by batch_id desc limit 1
)

select
    schedule.due_at,
    schedule.alert_at,
    last_load.finished_at as last_published_at
from schedule
cross join last_load
where last_load.finished_at < schedule.due_at
    and ({has_deadline} or exists (select from {rhythms} as source where every <= interval '1 day'))
    -- No deadline applies to historical data: data that was over 7 days old when it was loaded.
    and last_load.as_of > last_load.started_at - interval '7 days'
