package dvdw.staging.event;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The newest event times of a stream of rows, in constant memory. Not thread-safe. */
public final class NewestEvents {
    static final int MAX_COUNT = 1_000;

    private long[] micros = new long[0];
    private int count;
    private long floor = Long.MIN_VALUE;

    public void add(Instant time) {
        add(time.getEpochSecond() * 1_000_000 + time.getNano() / 1_000);
    }

    public void addAll(NewestEvents other) {
        for (int index = 0; index < other.count; index++) {
            add(other.micros[index]);
        }
    }

    private void add(long time) {
        if (time <= floor) {
            return;
        }
        if (count == 2 * MAX_COUNT) {
            discardOldest();
        } else if (count == micros.length) {
            micros = Arrays.copyOf(micros, Math.clamp(2L * count, 16, 2 * MAX_COUNT));
        }
        micros[count++] = time;
    }

    private void discardOldest() {
        Arrays.sort(micros, 0, count);
        System.arraycopy(micros, count - MAX_COUNT, micros, 0, MAX_COUNT);
        count = MAX_COUNT;
        floor = micros[0];
    }

    /** Newest first. */
    public List<Instant> toList(int maxCount) {
        Arrays.sort(micros, 0, count);
        return IntStream.range(0, Math.min(count, maxCount))
                .mapToObj(index -> Instant.EPOCH.plus(micros[count - 1 - index], ChronoUnit.MICROS))
                .toList();
    }
}
