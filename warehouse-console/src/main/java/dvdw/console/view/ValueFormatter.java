package dvdw.console.view;

import dvdw.api.history.PersonType;
import dvdw.api.status.BatchSummary;
import dvdw.api.status.JobRunSummary;
import dvdw.api.status.RunSummary;
import dvdw.api.status.StepMetrics;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats values for the console's pages. Null becomes an empty string. */
public final class ValueFormatter {
    private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private ValueFormatter() {}

    public static String formatTimestamp(@Nullable Instant timestamp, ZoneId zone) {
        return timestamp == null ? "" : TIMESTAMP.format(timestamp.atZone(zone));
    }

    public static String formatDate(Instant timestamp, ZoneId zone) {
        return LocalDate.ofInstant(timestamp, zone).toString();
    }

    public static String formatCount(@Nullable Number count) {
        return count == null ? "" : String.format(Locale.ROOT, "%,d", count.longValue());
    }

    /** Such as "1 rental" or "1,200 rentals". */
    public static String formatCount(long count, String noun) {
        return formatCount(count) + " " + noun + (count == 1 ? "" : "s");
    }

    /** Such as "1,200 → 1,198". */
    public static String formatRowFlow(StepMetrics metrics) {
        String rowsIn = formatCount(metrics.rowsIn());
        String rowsOut = formatCount(metrics.rowsOut());
        if (rowsIn.isEmpty()) {
            return rowsOut.isEmpty() ? "" : rowsOut + " out";
        }
        return rowsOut.isEmpty() ? rowsIn + " in" : rowsIn + " → " + rowsOut;
    }

    public static String formatAmount(@Nullable BigDecimal amount) {
        return amount == null ? "" : amount.toPlainString();
    }

    public static String formatDuration(@Nullable Duration duration) {
        if (duration == null) {
            return "";
        }
        if (duration.toSeconds() <= 0) {
            return duration.toMillis() + " ms";
        }
        return duration.toMinutes() == 0
                ? String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0)
                : duration.toMinutes() + " min " + duration.toSecondsPart() + " s";
    }

    /** A ratio as a CSS percentage; zero if {@code total} is zero. */
    public static String formatPercentage(long value, long total) {
        return String.format(Locale.ROOT, "%.2f%%", total == 0 ? 0 : 100.0 * value / total);
    }

    /** Such as "not run" for {@code NOT_RUN}. */
    public static String formatConstant(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    public static String formatRunTitle(RunSummary run) {
        return switch (run) {
            case BatchSummary batch -> "Batch " + batch.id();
            case JobRunSummary jobRun -> jobRun.job() + ", run " + jobRun.id();
        };
    }

    public static String formatPersonType(PersonType type) {
        return switch (type) {
            case CUSTOMER -> "Customer";
            case EMPLOYEE -> "Employee";
        };
    }
}
