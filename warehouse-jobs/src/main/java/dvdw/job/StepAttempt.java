package dvdw.job;

import dvdw.job.step.Outcome;
import dvdw.job.step.StepContext;
import dvdw.schema.etl.tables.records.StepRunRecord;
import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger.Level;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One attempt of one step, for one item of its {@code for_each}. Success, skip and failure are all recorded. */
final class StepAttempt {
    private final JobExecution execution;
    private final JobStep step;
    private final String label;
    private final StepRunRecord stepRun = new StepRunRecord();
    private final long startNanos = System.nanoTime();

    StepAttempt(JobExecution execution, JobStep step, @Nullable String item, int attemptNumber) {
        this.execution = execution;
        this.step = step;
        this.label = step.id() + (item == null ? "" : " (" + item + ")");
        stepRun.setJobRunId(execution.id());
        stepRun.setStep(step.id());
        stepRun.setAttempt(attemptNumber);
        stepRun.setItem(item == null ? null : execution.redactSecrets(item));
        stepRun.setStartedAt(execution.runner().clock().instant());
    }

    /** Returns false if the step was skipped because its condition was false. */
    boolean execute(CancellationScope scope) {
        Optional<Outcome> outcome;
        try {
            outcome = step.timeout().isEmpty()
                    ? executeIfConditionTrue(scope)
                    : CancellationScope.runWithTimeout(
                            step.timeout().get(), execution.runner().warehouse(), this::executeIfConditionTrue);
        } catch (InterruptedException e) {
            scope.cancel();
            throw recordFailure(createCancellationError());
        } catch (RuntimeException | LinkageError e) {
            throw recordFailure(e);
        }
        recordCompletion(outcome);
        return outcome.isPresent();
    }

    /** Lists the items of a {@code for_each}. An attempt is recorded only for an empty list or a failure. */
    List<String> listItems(ForEach loop) {
        List<String> items;
        try {
            items = loop.items().get();
        } catch (RuntimeException e) {
            throw recordFailure(e);
        }
        if (items.isEmpty()) {
            recordCompletion(Optional.empty());
        }
        return items;
    }

    private Optional<Outcome> executeIfConditionTrue(CancellationScope scope) {
        var context = new Context(scope);
        context.throwIfCancelled();
        if (step.condition().isPresent() && !step.condition().get().evaluateCondition(context)) {
            return Optional.empty();
        }
        return Optional.of(
                switch (step.action()) {
                    case JobStep.Call call -> executeCalledJob(call, scope);
                    case JobStep.Task task -> execute(task, context, scope);
                });
    }

    private Outcome execute(JobStep.Task task, Context context, CancellationScope scope) {
        try {
            return task.step().run(context);
        } catch (InterruptedException e) {
            scope.cancel();
            throw createCancellationError();
        } catch (Exception e) {
            throw ErrorClassifier.classify(e);
        }
    }

    private Outcome executeCalledJob(JobStep.Call call, CancellationScope scope) {
        Map<String, String> arguments = new HashMap<>();
        call.arguments().forEach((name, value) -> arguments.put(name, value.requiredText()));
        JobExecution calledExecution = execution.createChildExecution(call.job());
        stepRun.setCalledRunId(calledExecution.id());
        calledExecution.execute(arguments, scope).failure().ifPresent(failure -> {
            throw failure;
        });
        return Outcome.DONE;
    }

    private void recordCompletion(Optional<Outcome> outcome) {
        Outcome rowCounts = outcome.orElse(Outcome.DONE);
        stepRun.setIsSkipped(outcome.isEmpty());
        stepRun.setRowsIn(rowCounts.rowsIn());
        stepRun.setRowsOut(rowCounts.rowsOut());
        stepRun.setRowsRejected(rowCounts.rowsRejected());
        Duration duration = saveRecord();
        execution.logMessage(
                Level.INFO, label, outcome.isEmpty() ? "skipped" : "done in " + JobExecution.formatSeconds(duration));
    }

    private Failure recordFailure(Throwable error) {
        Failure failure = ErrorClassifier.classify(error);
        // PostgreSQL text cannot contain a NUL character, but a program's output can.
        String message =
                execution.redactSecrets(String.valueOf(failure.getMessage())).replace('\0', ' ');
        stepRun.setError(message);
        saveRecord();
        execution.logMessage(Level.WARNING, label, "failed: " + message);
        if (failure.getCause() != null) {
            var trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            execution.logMessage(Level.DEBUG, label, trace.toString());
        }
        return ErrorClassifier.replaceMessage(failure, message);
    }

    private Duration saveRecord() {
        Duration duration = Duration.ofNanos(System.nanoTime() - startNanos);
        stepRun.setMilliseconds(duration.toMillis());
        execution.repository().insertAttempt(stepRun);
        return duration;
    }

    private static Failure createCancellationError() {
        return Failure.failed("Cancelled before completion: a timeout expired, or the job was cancelled.");
    }

    private final class Context implements StepContext {
        private final CancellationScope scope;

        Context(CancellationScope scope) {
            this.scope = scope;
        }

        @Override
        public Warehouse warehouse() {
            return scope.warehouse();
        }

        @Override
        public Home home() {
            return execution.runner().home();
        }

        @Override
        public Setting settings() {
            return execution.runner().settings();
        }

        @Override
        public Clock clock() {
            return execution.runner().clock();
        }

        @Override
        public String variable(String name) {
            return Objects.requireNonNull(execution.variables().get(name), () -> "No variable " + name);
        }

        @Override
        public void set(String name, String value) {
            execution.variables().put(name, value);
        }

        @Override
        public void say(String message) {
            execution.logMessage(Level.INFO, label, message);
        }

        @Override
        public void recordBatchId(int batchId) {
            stepRun.setBatchId(batchId);
        }

        @Override
        public void throwIfCancelled() {
            if (scope.isCancelled()) {
                throw createCancellationError();
            }
        }
    }
}
