package dvdw.simulator.model;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Samples choices in proportion to their weights, which are evaluated once, at construction. */
final class WeightedSampler<T> {
    private final List<T> choices;
    private final double[] cumulativeWeights;

    WeightedSampler(List<T> choices, ToDoubleFunction<T> weight) {
        this.choices = List.copyOf(choices);
        this.cumulativeWeights = new double[choices.size()];
        double total = 0;
        for (int i = 0; i < cumulativeWeights.length; i++) {
            total += weight.applyAsDouble(choices.get(i));
            cumulativeWeights[i] = total;
        }
    }

    boolean isEmpty() {
        return choices.isEmpty();
    }

    T sample(SeededRandom random) {
        int index = Arrays.binarySearch(
                cumulativeWeights, random.nextDouble() * cumulativeWeights[cumulativeWeights.length - 1]);
        return choices.get(index < 0 ? -index - 1 : index);
    }
}
