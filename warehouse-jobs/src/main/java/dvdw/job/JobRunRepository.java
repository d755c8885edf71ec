package dvdw.job;

import static dvdw.schema.etl.Tables.JOB_RUN;
import static dvdw.schema.etl.Tables.JOB_STEP;
import static dvdw.schema.etl.Tables.STEP_RUN;

import dvdw.schema.etl.tables.records.JobStepRecord;
import dvdw.schema.etl.tables.records.StepRunRecord;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import dvdw.warehouse.jdbc.PostgresProperties;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.jooq.exception.DataAccessException;
import org.jspecify.annotations.Nullable;

/** Records job runs and their steps. It holds an advisory lock per run, which distinguishes running from interrupted. */
final class JobRunRepository implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(JobRunRepository.class.getName());
    private static final int VALIDATION_TIMEOUT_SECONDS = 5;

    private final Warehouse warehouse;
    private final Clock clock;
    private final Connection lockConnection;

    JobRunRepository(Warehouse warehouse, Clock clock) {
        this.warehouse = warehouse;
        this.clock = clock;
        try {
            this.lockConnection = warehouse.getConnection();
        } catch (SQLException e) {
            throw Failure.failed("The warehouse could not be reached: " + Failure.describe(e), e);
        }
    }

    int startRun(JobFile job, @Nullable Integer callerRunId) {
        return warehouse.inWriteTransaction(transaction -> {
            int runId = transaction
                    .insertInto(JOB_RUN)
                    .set(JOB_RUN.JOB, job.name())
                    .set(JOB_RUN.FILE, job.path().toString())
                    .set(JOB_RUN.CALLED_BY, callerRunId)
                    .set(JOB_RUN.STARTED_AT, clock.instant())
                    .returning(JOB_RUN.JOB_RUN_ID)
                    .fetchSingle(JOB_RUN.JOB_RUN_ID);
            runBestEffort(() -> Warehouse.dslContext(lockConnection)
                    .fetch("select pg_advisory_lock(hashtext('dvdw job'), ?)", runId));
            List<JobStepRecord> stepRecords = new ArrayList<>();
            for (JobStep step : job.steps().values()) {
                JobStep.Hops hops = step.hops();
                stepRecords.add(new JobStepRecord(
                        runId,
                        stepRecords.size(),
                        step.id(),
                        step.kind(),
                        hops.success(),
                        hops.failure(),
                        step.canBeSkipped() ? hops.skip() : null));
            }
            transaction.insertInto(JOB_STEP).set(stepRecords).execute();
            return runId;
        });
    }

    void updateCurrentStep(int runId, String step) {
        runBestEffort(() -> warehouse
                .dslContext()
                .update(JOB_RUN)
                .set(JOB_RUN.CURRENT_STEP, step)
                .where(JOB_RUN.JOB_RUN_ID.eq(runId))
                .execute());
    }

    void insertAttempt(StepRunRecord attempt) {
        runBestEffort(
                () -> warehouse.dslContext().insertInto(STEP_RUN).set(attempt).execute());
    }

    void finishRun(int runId, @Nullable String error) {
        runBestEffort(() -> {
            warehouse
                    .dslContext()
                    .update(JOB_RUN)
                    .set(JOB_RUN.FINISHED_AT, clock.instant())
                    .set(JOB_RUN.ERROR, error)
                    .where(JOB_RUN.JOB_RUN_ID.eq(runId))
                    .execute();
            Warehouse.dslContext(lockConnection).fetch("select pg_advisory_unlock(hashtext('dvdw job'), ?)", runId);
        });
    }

    /** Only logs an error, so that a job whose warehouse is unreachable still runs its alert step. */
    private void runBestEffort(Runnable operation) {
        boolean wasInterrupted = Thread.interrupted();
        try {
            if (!lockConnection.isValid(VALIDATION_TIMEOUT_SECONDS)) {
                // Fails fast, whereas the pool would wait for its 30 s timeout on every record.
                DriverManager.getConnection(warehouse.url(), PostgresProperties.create())
                        .close();
            }
            operation.run();
        } catch (DataAccessException | SQLException e) {
            LOG.log(Level.WARNING, () -> "The job's progress could not be recorded: " + Failure.describe(e));
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        try (lockConnection) {
            runBestEffort(() -> Warehouse.dslContext(lockConnection).fetch("select pg_advisory_unlock_all()"));
        } catch (SQLException e) {
            // The server has already released the locks of a lost connection.
        }
    }
}
