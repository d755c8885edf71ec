package dvdw.job;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dvdw.job.JobStep.Hops;
import dvdw.warehouse.Failure;
import dvdw.warehouse.UrlRedactor;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One run of a job: follows the hops from its first step to {@code end} or {@code fail}. */
final class JobExecution {
    private static final System.Logger LOG = System.getLogger(JobExecution.class.getName());

    private final JobRunner runner;
    private final JobRunRepository repository;
    private final JobFile job;
    private final @Nullable JobExecution caller;
    private final Map<String, String> variables;
    private final ZoneId zone;
    private final int id;

    JobExecution(JobRunner runner, JobRunRepository repository, JobFile job, @Nullable JobExecution caller) {
        this.runner = runner;
        this.repository = repository;
        this.job = job;
        this.caller = caller;
        this.variables = job.variables().values();
        this.zone = runner.settings().get("timezone").zone().orElseGet(runner.warehouse()::zone);
        this.id = repository.startRun(job, caller == null ? null : caller.id);
    }

    JobResult execute(Map<String, String> arguments, CancellationScope scope) {
        initializeVariables(arguments);
        Optional<Failure> failure = executeSteps(scope);
        repository.finishRun(id, failure.map(Failure::getMessage).orElse(null));
        logMessage(
                failure.isEmpty() ? Level.INFO : Level.ERROR,
                "",
                "run " + id + (failure.isEmpty() ? " succeeded" : " failed"));
        return new JobResult(id, failure, Map.copyOf(variables));
    }

    private void initializeVariables(Map<String, String> arguments) {
        LocalDate today = LocalDate.ofInstant(runner.clock().instant(), zone);
        job.variables().reset();
        variables.putAll(Map.of(
                "job", job.name(),
                "run", String.valueOf(id),
                "home", runner.home().directory().toString(),
                "today", today.toString(),
                "yesterday", today.minusDays(1).toString(),
                "failed_step", "",
                "error", ""));
        job.parameters()
                .forEach((name, defaultValue) -> variables.put(
                        name, arguments.containsKey(name) ? arguments.get(name) : defaultValue.requiredText()));
    }

    private Optional<Failure> executeSteps(CancellationScope scope) {
        List<Failure> failures = new ArrayList<>();
        boolean isUnhandled = false;
        String target = job.steps().keySet().iterator().next();
        String lastStepId = target;
        for (JobStep step = job.steps().get(target);
                step != null;
                step = job.steps().get(target)) {
            lastStepId = step.id();
            try {
                target = execute(step, scope)
                        ? step.hops().success()
                        : step.hops().skip();
            } catch (Failure e) {
                variables.put("failed_step", step.id());
                variables.put("error", Failure.describe(e));
                failures.add(ErrorClassifier.replaceMessage(e, "Step " + step.id() + ": " + e.getMessage()));
                isUnhandled |= !step.hops().handlesFailure();
                target = scope.isCancelled() ? Hops.FAIL : step.hops().failure();
            }
        }
        if (target.equals(Hops.END) && !isUnhandled) {
            return Optional.empty();
        }
        if (failures.isEmpty()) {
            return Optional.of(Failure.failed("The job failed because the step " + lastStepId + " has a hop to fail."));
        }
        // The first failure determines the kind; a failure of a later alert step must not mask it.
        return Optional.of(ErrorClassifier.replaceMessage(
                failures.getFirst(), failures.stream().map(Failure::getMessage).collect(Collectors.joining("\n"))));
    }

    /** Returns false if the step was skipped, or with {@code for_each} if every item was. */
    private boolean execute(JobStep step, CancellationScope scope) {
        repository.updateCurrentStep(id, step.id());
        if (step.loop().isEmpty()) {
            return runWithRetries(step, null, scope);
        }
        ForEach loop = step.loop().get();
        List<String> items = new StepAttempt(this, step, null, 1).listItems(loop);
        String shadowed = variables.get(loop.variable());
        boolean hasRun = false;
        try {
            for (String item : items) {
                variables.put(loop.variable(), item);
                hasRun |= runWithRetries(step, item, scope);
            }
        } finally {
            variables.compute(loop.variable(), (name, item) -> shadowed);
        }
        return hasRun;
    }

    private boolean runWithRetries(JobStep step, @Nullable String item, CancellationScope scope) {
        var lastFailure = new AtomicReference<Failure>();
        RetryPolicy<Boolean> policy = step.retries()
                .<Boolean>createPolicyBuilder()
                .handleIf(error -> error instanceof Failure failure
                        && failure.kind() == Failure.Kind.FAILED
                        && !scope.isCancelled())
                .onRetryScheduled(retry -> {
                    lastFailure.set((Failure) retry.getLastException());
                    logMessage(Level.WARNING, step.id(), "retrying in " + formatSeconds(retry.getDelay()));
                })
                .build();
        try {
            return Failsafe.with(policy)
                    .get(context -> new StepAttempt(this, step, item, context.getAttemptCount() + 1).execute(scope));
        } catch (FailsafeException e) {
            // The retry delay was interrupted. The scope replaces the interrupt flag, so that the run can be recorded.
            Thread.interrupted();
            scope.cancel();
            throw Objects.requireNonNull(lastFailure.get());
        }
    }

    JobExecution createChildExecution(JobFile calledJob) {
        return new JobExecution(runner, repository, calledJob, this);
    }

    void logMessage(Level level, String step, String message) {
        String line = redactSecrets(job.name() + (step.isEmpty() ? "" : "/" + step) + ": " + message);
        LOG.log(level, () -> line);
        if (level != Level.DEBUG) {
            // Source text and program output must not send control sequences to the terminal.
            runner.progress().accept(line.replaceAll("[\\p{Cc}&&[^\n\t]]", " "));
        }
    }

    /** Also redacts the caller's secrets, which it may have passed as parameters. */
    String redactSecrets(String text) {
        String redacted = job.variables().redactSecrets(text);
        return caller == null ? UrlRedactor.redactCredentials(redacted) : caller.redactSecrets(redacted);
    }

    static String formatSeconds(Duration duration) {
        return String.format(Locale.ROOT, "%.1f s", duration.toMillis() / 1000.0);
    }

    int id() {
        return id;
    }

    JobRunner runner() {
        return runner;
    }

    JobRunRepository repository() {
        return repository;
    }

    Map<String, String> variables() {
        return variables;
    }
}
