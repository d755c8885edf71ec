package dvdw.bulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ParallelTasksTest {
    private final CompletableFuture<Boolean> taskStarted = new CompletableFuture<>();
    private final AtomicInteger endedTaskCount = new AtomicInteger();

    @Test
    void resultsAreInInputOrder() {
        assertThat(ParallelTasks.map(List.of(3, 1, 2), 2, number -> number * 10))
                .containsExactly(30, 10, 20);
    }

    @Test
    void firstFailureIsThrownAfterNestedTasksHaveEnded() {
        var failure = new IllegalStateException("connection lost");

        assertThatThrownBy(() -> ParallelTasks.map(List.of(false, true), 2, isFailing -> {
                    if (isFailing) {
                        taskStarted.join();
                        throw failure;
                    }
                    return ParallelTasks.map(List.of(1), 1, _ -> runUntilCancelled());
                }))
                .isSameAs(failure);
        assertThat(endedTaskCount).hasValue(1);
    }

    @Test
    void interruptCancelsTasksAndKeepsInterruptStatus() {
        Thread caller = Thread.currentThread();

        assertThatThrownBy(() -> ParallelTasks.map(List.of(1), 1, _ -> {
                    caller.interrupt();
                    return runUntilCancelled();
                }))
                .hasMessage("The load was interrupted.");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(endedTaskCount).hasValue(1);
    }

    private int runUntilCancelled() {
        try {
            taskStarted.complete(true);
            while (true) {
                ParallelTasks.throwIfCancelled();
                LockSupport.park();
            }
        } finally {
            endedTaskCount.incrementAndGet();
        }
    }
}
