package dvdw.console.view;

import dvdw.api.status.RunStatus;
import dvdw.api.status.RunSummary;
import dvdw.api.status.StepStatus;
import dvdw.api.status.StoredCheckResult;

/** The status of a run, step or check as the console displays it. */
public enum DisplayStatus {
    PUBLISHED("success"),
    SUCCEEDED("success"),
    PASSED("success"),
    RUNNING("active"),
    WARNED("warning"),
    ACCEPTED("warning"),
    BLOCKED("error"),
    REFUSED("error"),
    FAILED("error"),
    INTERRUPTED("error"),
    SKIPPED("inactive"),
    PENDING("inactive"),
    NOT_RUN("inactive");

    private final String cssClass;

    DisplayStatus(String cssClass) {
        this.cssClass = cssClass;
    }

    public static DisplayStatus of(RunStatus status) {
        return switch (status) {
            case RUNNING -> RUNNING;
            case PUBLISHED -> PUBLISHED;
            case REFUSED -> REFUSED;
            case SUCCEEDED -> SUCCEEDED;
            case FAILED -> FAILED;
            case INTERRUPTED -> INTERRUPTED;
        };
    }

    public static DisplayStatus of(StepStatus status) {
        return switch (status) {
            case SUCCEEDED -> SUCCEEDED;
            case FAILED -> FAILED;
            case SKIPPED -> SKIPPED;
        };
    }

    public static DisplayStatus of(StoredCheckResult result) {
        return switch (result.outcome()) {
            case PASSED -> PASSED;
            case WARNED -> WARNED;
            case BLOCKED -> BLOCKED;
            case ACCEPTED -> ACCEPTED;
        };
    }

    /** The status of a step of {@code run} that has no step run. */
    public static DisplayStatus ofUnrecordedStep(RunSummary run) {
        return run.isRunning() ? PENDING : NOT_RUN;
    }

    public String getLabel() {
        return ValueFormatter.formatConstant(this);
    }

    public String getCssClass() {
        return cssClass;
    }
}
