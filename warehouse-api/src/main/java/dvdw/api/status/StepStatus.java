package dvdw.api.status;

/** The result of one step run. */
public enum StepStatus {
    SUCCEEDED,
    FAILED,
    SKIPPED
}
