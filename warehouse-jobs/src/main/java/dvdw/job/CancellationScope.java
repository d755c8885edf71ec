package dvdw.job;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** The warehouse connections of a running step, and its cancellation flag. */
final class CancellationScope {
    /** The time that a cancelled task has to clean up before its connections are terminated. */
    private static final Duration GRACE_PERIOD = Duration.ofSeconds(5);

    private final Warehouse warehouse;
    private volatile boolean isCancelled;

    CancellationScope(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    Warehouse warehouse() {
        return warehouse;
    }

    boolean isCancelled() {
        return isCancelled;
    }

    void cancel() {
        isCancelled = true;
    }

    /**
     * Runs {@code action} on its own thread and connections. At the timeout the thread is interrupted and its statements
     * are cancelled. After the grace period its connections are terminated, so it cannot publish after the step failed.
     */
    static <T> T runWithTimeout(Duration timeout, Warehouse sharedWarehouse, Function<CancellationScope, T> action)
            throws InterruptedException {
        String applicationName = "dvdw step " + UUID.randomUUID();
        String url = sharedWarehouse.url() + (sharedWarehouse.url().contains("?") ? "&" : "?") + "ApplicationName="
                + applicationName.replace(' ', '+');
        try (Warehouse stepWarehouse = Warehouse.at(url)) {
            var scope = new CancellationScope(stepWarehouse);
            var task = new FutureTask<>(() -> action.apply(scope));
            var worker = new Thread(task, applicationName);
            worker.setDaemon(true);
            worker.start();
            try {
                worker.join(Math.max(1, timeout.toMillis()));
            } finally {
                if (!task.isDone()) {
                    scope.cancelWorker(worker, sharedWarehouse, applicationName);
                }
            }
            try {
                // A task that completed in the grace period has succeeded: a published load must not count as failed.
                return task.get(0, TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException e) {
                if (!scope.isCancelled && e.getCause() instanceof RuntimeException failure) {
                    throw failure;
                }
                throw scope.isCancelled
                        ? Failure.failed("Cancelled after its timeout of " + JobExecution.formatSeconds(timeout) + ".")
                        : Failure.failed(Failure.describe(e), e);
            }
        }
    }

    private void cancelWorker(Thread worker, Warehouse sharedWarehouse, String applicationName)
            throws InterruptedException {
        cancel();
        worker.interrupt();
        sharedWarehouse
                .dslContext()
                .fetch(
                        "select pg_cancel_backend(pid) from pg_stat_activity where application_name = ?",
                        applicationName);
        worker.join(GRACE_PERIOD.toMillis());
        if (worker.isAlive()) {
            sharedWarehouse
                    .dslContext()
                    .fetch(
                            "select pg_terminate_backend(pid) from pg_stat_activity where application_name = ?",
                            applicationName);
        }
    }
}
