# Run it with `dvdw run nightly`. docs/jobs.md describes every step, and how cron or Airflow calls this job.
# Mail goes to mail.to in dvdw.yaml. Until that section exists, messages are saved in the home's outbox directory.
parameters:
  inbox: ../inbox     # the input directory; paths are relative to this file
  patience: 45m       # the timeout of the wait step

steps:
  # Remove this step if all your sources are databases or APIs.
  # If the files arrive minutes apart, list each: for: ["${inbox}/rental*", "${inbox}/payment*"]
  - id: wait
    wait: {for: "${inbox}/*", newer_than: 20h, steady: 10s, at_most: "${patience}"}
    on_failure: alert

  # Loads the sources in dvdw.yaml; if it lists none, the inbox.
  - id: load
    load: {fallback: "${inbox}"}
    retries: 2
    retry_delay: 30s
    timeout: 2h
    on_failure: alert

  - id: report
    report:
    on_failure: alert

  - id: mail
    mail:
      subject: "Loaded ${rows_loaded} rows on ${today}"
      body: |
        Batch ${batch} is published: ${rows_read} rows read, ${rows_loaded} loaded, ${rows_rejected} rejected.
        The report on ${report_month} is attached.

        ${notes}
      attach: ["${report_page}", "${report_workbook}"]
    retries: 2
    on_success: end
    on_failure: alert

  - id: alert
    mail:
      subject: "The ${job} job failed at its step ${failed_step}"
      body: |
        ${error}

        `dvdw status steps --run ${run}` shows every step.
    retries: 2
    on_success: fail
