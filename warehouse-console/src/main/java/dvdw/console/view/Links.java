package dvdw.console.view;

import dvdw.api.history.PersonType;
import dvdw.api.rejects.RejectFilter;
import dvdw.api.status.BatchSummary;
import dvdw.api.status.JobRunSummary;
import dvdw.api.status.RunSummary;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The relative URLs of the console's pages. */
public final class Links {
    private Links() {}

    public static String toBatch(int batchId) {
        return "batch?id=" + batchId;
    }

    public static String toJobRun(int jobRunId) {
        return "job?id=" + jobRunId;
    }

    public static String toRun(RunSummary run) {
        return switch (run) {
            case BatchSummary batch -> toBatch(batch.id());
            case JobRunSummary jobRun -> toJobRun(jobRun.id());
        };
    }

    /** The job run or batch that a job step started; null if it started neither. */
    public static @Nullable String toChildRun(@Nullable Integer jobRunId, @Nullable Integer batchId) {
        if (jobRunId != null) {
            return toJobRun(jobRunId);
        }
        return batchId == null ? null : toBatch(batchId);
    }

    public static String toRejects(RejectFilter filter) {
        return "rejects?table=" + URLEncoder.encode(Objects.toString(filter.table(), ""), StandardCharsets.UTF_8)
                + "&batch=" + Objects.toString(filter.batchId(), "");
    }

    public static String toPerson(PersonType type, long id) {
        return type.name().toLowerCase(Locale.ROOT) + "?id=" + id;
    }
}
