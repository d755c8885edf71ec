package dvdw.quality;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * The result of running one check.
 *
 * @param message a description of the failed rows
 * @param sample the first failed rows, formatted
 */
public record CheckResult(
        Check check, Outcome outcome, long failedRowCount, String message, List<String> sample, Duration duration) {
    public enum Outcome {
        PASSED,
        WARNED,
        BLOCKED,
        /** The check failed with severity {@code block}, and the user accepted the batch. */
        ACCEPTED
    }

    /** A dimension, severity or outcome as it appears in check files, settings and output. */
    public static String formatOutcome(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The message, then up to {@code maxRows} sample rows and the advice on indented lines. */
    public String formatDetails(int maxRows) {
        String label = switch (outcome) {
            case PASSED -> "Passed";
            case WARNED -> "Warning";
            case BLOCKED -> "Blocked";
            case ACCEPTED -> "Accepted";
        };
        var text = new StringBuilder(label + " (" + check.name() + "): " + message + " Found " + failedRowCount);
        text.append(failedRowCount > Math.min(maxRows, sample.size()) ? ", such as:" : ":");
        sample.stream().limit(maxRows).forEach(row -> text.append("\n    ").append(row));
        return text + "\n  " + check.advice();
    }
}
