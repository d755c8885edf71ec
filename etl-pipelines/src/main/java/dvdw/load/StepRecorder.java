package dvdw.load;

import static dvdw.schema.etl.Tables.STEP_RUN;

import dvdw.load.plan.PlanStep;
import dvdw.metadata.Batch;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a batch's steps and records each in {@code etl.step_run}, outside the batch's transaction. */
record StepRecorder(Warehouse warehouse, Batch batch, Clock clock, LoadListener listener) {
    private static final System.Logger LOG = System.getLogger(StepRecorder.class.getName());

    record RowCounts(
            @Nullable Long in, @Nullable Long out, @Nullable Long rejected) {
        static final RowCounts NONE = new RowCounts(null, null, null);
    }

    <T> T runStep(PlanStep step, Supplier<T> work) {
        return runStep(step, work, _ -> RowCounts.NONE);
    }

    <T> T runStep(PlanStep step, Supplier<T> work, Function<T, RowCounts> countRows) {
        listener.onStepStart(step.name());
        Instant startedAt = clock.instant();
        long startNanos = System.nanoTime();
        T result;
        try {
            result = work.get();
        } catch (RuntimeException cause) {
            try {
                insertStepRun(
                        step,
                        startedAt,
                        startNanos,
                        RowCounts.NONE,
                        cause instanceof Failure failure
                                ? failure.formatMessage(listener::formatRemedy)
                                : Failure.describe(cause));
            } catch (RuntimeException e) {
                cause.addSuppressed(e);
            }
            throw cause;
        }
        insertStepRun(step, startedAt, startNanos, countRows.apply(result), null);
        return result;
    }

    private void insertStepRun(
            PlanStep step, Instant startedAt, long startNanos, RowCounts counts, @Nullable String error) {
        long durationMillis = Duration.ofNanos(System.nanoTime() - startNanos).toMillis();
        LOG.log(
                Level.DEBUG,
                () -> "batch " + batch.id() + ", " + step.name() + ": " + durationMillis + " ms, " + counts);
        warehouse
                .dslContext()
                .insertInto(STEP_RUN)
                .set(STEP_RUN.BATCH_ID, batch.id())
                .set(STEP_RUN.STEP, step.name())
                .set(STEP_RUN.STARTED_AT, startedAt)
                .set(STEP_RUN.MILLISECONDS, durationMillis)
                .set(STEP_RUN.ROWS_IN, counts.in())
                .set(STEP_RUN.ROWS_OUT, counts.out())
                .set(STEP_RUN.ROWS_REJECTED, counts.rejected())
                .set(STEP_RUN.ERROR, error)
                .execute();
    }
}
