package dvdw.cli.monitor;

import static dvdw.cli.monitor.CellFormatter.formatConstant;
import static dvdw.cli.monitor.CellFormatter.getFirstLine;

import dvdw.api.rejects.OpenRejectCount;
import dvdw.api.rejects.RejectKind;
import dvdw.api.status.BatchSummary;
import dvdw.api.status.JobRunSummary;
import dvdw.api.status.RunSummary;
import dvdw.api.status.StepRun;
import dvdw.api.status.Watermark;
import dvdw.cli.output.FormatOption;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of each section of {@code dvdw status}. Their names are part of the CSV and JSON output. */
record StatusPrinter(FormatOption format, PrintWriter out, CellFormatter cells) {
    void printBatches(List<BatchSummary> batches) {
        printRows(
                batches,
                List.of(
                        new OutputColumn<>("batch_id", BatchSummary::id),
                        new OutputColumn<>("kind", batch -> formatConstant(batch.kind())),
                        new OutputColumn<>("status", batch -> formatConstant(batch.status())),
                        new OutputColumn<>("started_at", batch -> cells.formatTimestampToSecond(batch.startedAt())),
                        new OutputColumn<>("seconds", StatusPrinter::getFinalSeconds),
                        new OutputColumn<>("read", batch -> batch.rowCounts().read()),
                        new OutputColumn<>("loaded", batch -> batch.rowCounts().loaded()),
                        new OutputColumn<>(
                                "unchanged", batch -> batch.rowCounts().unchanged()),
                        new OutputColumn<>(
                                "rejected", batch -> batch.rowCounts().rejected()),
                        new OutputColumn<>("deleted", batch -> batch.rowCounts().deleted()),
                        new OutputColumn<>("message", batch -> getFirstLine(batch.message()))));
    }

    void printJobRuns(List<JobRunSummary> runs) {
        printRows(
                runs,
                List.of(
                        new OutputColumn<>("run", JobRunSummary::id),
                        new OutputColumn<>("job", JobRunSummary::job),
                        new OutputColumn<>("status", run -> formatConstant(run.status())),
                        new OutputColumn<>("started_at", run -> cells.formatTimestampToSecond(run.startedAt())),
                        new OutputColumn<>("seconds", StatusPrinter::getFinalSeconds),
                        new OutputColumn<>("last_step", JobRunSummary::lastStep),
                        new OutputColumn<>("slowest_step", JobRunSummary::slowestStep),
                        new OutputColumn<>("error", run -> getFirstLine(run.message()))));
    }

    void printWatermarks(List<Watermark> watermarks) {
        printRows(
                watermarks,
                List.of(
                        new OutputColumn<>("source", Watermark::source),
                        new OutputColumn<>("table_name", Watermark::table),
                        new OutputColumn<>(
                                "newest_stamp", watermark -> cells.formatTimestamp(watermark.maxUpdatedAt())),
                        new OutputColumn<>("newest_event", watermark -> cells.formatTimestamp(watermark.maxEventAt())),
                        new OutputColumn<>("batch_id", Watermark::batchId)));
    }

    void printBatchSteps(List<StepRun> stepRuns) {
        List<OutputColumn<StepRun>> columns = new ArrayList<>();
        columns.add(new OutputColumn<>("step", StepRun::step));
        columns.addAll(listMetricColumns());
        columns.add(new OutputColumn<>("error", stepRun -> getFirstLine(stepRun.error())));
        printRows(stepRuns, columns);
    }

    void printJobAttempts(List<StepRun> attempts) {
        List<OutputColumn<StepRun>> columns = new ArrayList<>();
        columns.add(new OutputColumn<>("step", StepRun::step));
        columns.add(new OutputColumn<>("item", StepRun::item));
        columns.add(new OutputColumn<>("attempt", StepRun::attempt));
        columns.add(new OutputColumn<>("status", attempt -> formatConstant(attempt.status())));
        columns.addAll(listMetricColumns());
        columns.add(new OutputColumn<>("batch_id", StepRun::batchId));
        columns.add(new OutputColumn<>("error", attempt -> getFirstLine(attempt.error())));
        printRows(attempts, columns);
    }

    /** One row per table, with a column per kind. */
    void printOpenRejects(List<OpenRejectCount> counts) {
        printRows(
                counts.stream().map(OpenRejectCount::table).distinct().sorted().toList(),
                List.of(
                        new OutputColumn<>("table", table -> table),
                        new OutputColumn<>("rejected_rows", table -> getCount(counts, table, RejectKind.REJECTED)),
                        new OutputColumn<>(
                                "dropped_values", table -> getCount(counts, table, RejectKind.VALUE_DROPPED)),
                        new OutputColumn<>("conflicting_rows", table -> getCount(counts, table, RejectKind.CONFLICT))));
    }

    private static long getCount(List<OpenRejectCount> counts, String table, RejectKind kind) {
        return counts.stream()
                .filter(count -> count.table().equals(table) && count.kind() == kind)
                .mapToLong(OpenRejectCount::count)
                .sum();
    }

    private static List<OutputColumn<StepRun>> listMetricColumns() {
        return List.of(
                new OutputColumn<>(
                        "milliseconds", stepRun -> stepRun.metrics().duration().toMillis()),
                new OutputColumn<>("rows_in", stepRun -> stepRun.metrics().rowsIn()),
                new OutputColumn<>("rows_out", stepRun -> stepRun.metrics().rowsOut()),
                new OutputColumn<>("rows_rejected", stepRun -> stepRun.metrics().rowsRejected()));
    }

    /** Null until the run has finished. */
    private static @Nullable BigDecimal getFinalSeconds(RunSummary run) {
        Duration duration = run.duration();
        return duration == null || run.isRunning()
                ? null
                : BigDecimal.valueOf(duration.toMillis(), 3).setScale(1, RoundingMode.HALF_UP);
    }

    private <T> void printRows(List<T> records, List<OutputColumn<T>> columns) {
        OutputColumn.printRows(format, out, columns, records.stream());
    }
}
