package dvdw.console.graph;

import dvdw.load.plan.LoadPlan;
import dvdw.load.plan.PlanStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The transitive reduction of a {@link LoadPlan}: a subset of its steps, without the dependencies that others imply. */
final class ReducedPlan {
    private final List<PlanStep> steps = new ArrayList<>();
    private final Map<String, List<PlanStep>> dependenciesByName = new HashMap<>();

    /** A dependency that passes through an excluded step is preserved. */
    ReducedPlan(LoadPlan plan, Predicate<PlanStep> isIncluded) {
        Map<String, Set<String>> ancestorsByName = new HashMap<>();
        for (PlanStep step : plan.listSteps()) {
            Set<String> ancestors = new HashSet<>();
            for (PlanStep dependency : plan.getDependencies(step)) {
                ancestors.add(dependency.name());
                ancestors.addAll(ancestorsByName.getOrDefault(dependency.name(), Set.of()));
            }
            ancestorsByName.put(step.name(), ancestors);
            if (isIncluded.test(step)) {
                List<PlanStep> candidates = steps.stream()
                        .filter(candidate -> ancestors.contains(candidate.name()))
                        .toList();
                Set<String> implied = new HashSet<>();
                candidates.forEach(
                        candidate -> implied.addAll(ancestorsByName.getOrDefault(candidate.name(), Set.of())));
                dependenciesByName.put(
                        step.name(),
                        candidates.stream()
                                .filter(candidate -> !implied.contains(candidate.name()))
                                .toList());
                steps.add(step);
            }
        }
    }

    /** In topological order. */
    List<PlanStep> listSteps() {
        return List.copyOf(steps);
    }

    List<PlanStep> getDependencies(PlanStep step) {
        return dependenciesByName.getOrDefault(step.name(), List.of());
    }
}
