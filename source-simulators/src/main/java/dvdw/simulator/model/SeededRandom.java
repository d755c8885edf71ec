package dvdw.simulator.model;

import java.util.List;
import java.util.SplittableRandom;

/** Random values from one seeded stream of doubles. It uses {@link StrictMath}, so they are equal on every machine. */
final class SeededRandom {
    private final SplittableRandom random;

    SeededRandom(long seed) {
        random = new SplittableRandom(seed);
    }

    double nextDouble() {
        return random.nextDouble();
    }

    boolean nextBoolean(double probability) {
        return nextDouble() < probability;
    }

    int nextInt(int bound) {
        return (int) (nextDouble() * bound);
    }

    /** Both bounds are inclusive. */
    int nextIntBetween(int min, int max) {
        return min + nextInt(max - min + 1);
    }

    <T> T pickElement(List<T> choices) {
        return choices.get(nextInt(choices.size()));
    }

    /** Stochastic rounding: an integer whose expected value is {@code value}. */
    int roundRandomly(double value) {
        return (int) (value + nextDouble());
    }

    /** An exponentially distributed interval of about {@code mean} days; at least 1. */
    int nextIntervalDays(double mean) {
        return 1 + (int) (-mean * StrictMath.log(1 - nextDouble()));
    }

    /** An approximately log-normal factor with a mean near 1. */
    double nextLogNormal(double sigma) {
        double normal = 2 * (nextDouble() + nextDouble() + nextDouble() - 1.5);
        return StrictMath.exp(sigma * normal - sigma * sigma / 2);
    }
}
