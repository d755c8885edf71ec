package dvdw.console.page;

import dvdw.api.status.RunHistory;
import dvdw.api.status.RunSummary;
import dvdw.console.view.ValueFormatter;
import java.time.Duration;
import java.util.Objects;

/** A page of the history of batches and job runs. */
public record RunsPage(RunHistory history) {
    public boolean hasRunningRun() {
        return history.runs().rows().stream().anyMatch(RunSummary::isRunning);
    }

    /** The run's duration as a percentage of the maximum on this page. */
    public String getBarWidth(RunSummary run) {
        long maxMillis = history.runs().rows().stream()
                .mapToLong(RunsPage::getDurationMillis)
                .max()
                .orElse(0);
        return ValueFormatter.formatPercentage(getDurationMillis(run), maxMillis);
    }

    private static long getDurationMillis(RunSummary run) {
        return Math.max(
                0, Objects.requireNonNullElse(run.duration(), Duration.ZERO).toMillis());
    }
}
