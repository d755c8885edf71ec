# Run it at 03:00. It sends an alert if the nightly job has failed, is still running, or never started.
parameters:
  watched: nightly
  within: 6 hours

steps:
  - id: alert
    if: |
      select not exists (
          select
          from etl.job_run
          where job_run_id = (select max(job_run_id) from etl.job_run where job = ${watched})
              and job_run_id in (select job_run_id from etl.job_run_status where status = 'succeeded')
              and finished_at > now() - ${within}::interval
      )
    else: end
    mail:
      subject: "The ${watched} job has not finished"
      body: "Its last run failed, is still going, or is over ${within} old. `dvdw status jobs` shows how far it got."
    retries: 2
    on_success: fail
