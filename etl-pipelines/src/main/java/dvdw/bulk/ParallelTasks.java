package dvdw.bulk;

import dvdw.warehouse.Failure;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;

/** A fail-fast {@code invokeAll}. */
public final class ParallelTasks {
    private ParallelTasks() {}

    /**
     * Returns the results in the order of {@code inputs}. The first failure, or an interrupt of the caller, interrupts
     * the other tasks. All have ended before it is thrown, so that none writes after the caller's cleanup.
     */
    public static <T, R> List<R> map(List<T> inputs, int threadCount, Function<T, R> task) {
        try (ExecutorService executor = Executors.newFixedThreadPool(threadCount)) {
            var completions = new ExecutorCompletionService<R>(executor);
            List<Future<R>> results = inputs.stream()
                    .map(input -> completions.submit(() -> task.apply(input)))
                    .toList();
            try {
                for (var _ : results) {
                    completions.take().get();
                }
            } finally {
                executor.shutdownNow();
            }
            return results.stream().map(Future::resultNow).toList();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new CompletionException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.failed("The load was interrupted.", e);
        }
    }

    /** A long task calls this periodically, because an interrupt does not end a platform thread's socket I/O. */
    public static void throwIfCancelled() {
        if (Thread.interrupted()) {
            throw new CancellationException("Cancelled, because another task failed or the load was interrupted.");
        }
    }
}
