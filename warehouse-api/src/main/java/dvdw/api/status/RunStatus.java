package dvdw.api.status;

/** The status of a batch or job run, as the views {@code etl.batch_run_status} and {@code etl.job_run_status} derive it. */
public enum RunStatus {
    RUNNING,
    /** Batches only. */
    PUBLISHED,
    /** Batches only: the data failed a check or exceeded the reject threshold. */
    REFUSED,
    /** Job runs only. */
    SUCCEEDED,
    FAILED,
    /** The process terminated without recording a result. */
    INTERRUPTED
}
