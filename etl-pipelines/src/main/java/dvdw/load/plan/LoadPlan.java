package dvdw.load.plan;

import dvdw.model.SourceTable;
import dvdw.model.WarehouseModel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The steps of a load or rebuild as a directed acyclic graph. A step may start once its dependencies have ended. */
public final class LoadPlan {
    private final Map<PlanStep, List<PlanStep>> dependencies = new LinkedHashMap<>();

    private LoadPlan() {}

    /** The plan of a load whose sources supply {@code tables}. */
    public static LoadPlan forLoad(WarehouseModel model, Collection<SourceTable> tables) {
        var plan = new LoadPlan();
        PlanStep openSources = plan.addStep(new PlanStep.OpenSources(), List.of());
        List<SourceTable> supplied =
                model.sourceTables().stream().filter(tables::contains).toList();
        supplied.forEach(table -> plan.addStep(new PlanStep.Extract(table), List.of(openSources)));
        PlanStep check = plan.addTransformAndCheckSteps(
                model, supplied.isEmpty() ? List.of(openSources) : plan.addStageSteps(supplied));
        plan.addStep(new PlanStep.Publish(), List.of(plan.addStep(new PlanStep.UpdateWatermarks(), List.of(check))));
        return plan;
    }

    public static LoadPlan forRebuild(WarehouseModel model) {
        var plan = new LoadPlan();
        plan.addStep(new PlanStep.Publish(), List.of(plan.addTransformAndCheckSteps(model, List.of())));
        return plan;
    }

    /** A topological order, which keeps the model's order where the dependencies allow it. */
    public List<PlanStep> listSteps() {
        Set<PlanStep> sorted = new LinkedHashSet<>();
        dependencies.keySet().forEach(step -> addAfterDependencies(step, sorted));
        return List.copyOf(sorted);
    }

    public <T extends PlanStep> List<T> listSteps(Class<T> type) {
        return listSteps().stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** The steps whose output the step reads. */
    public List<PlanStep> getDependencies(PlanStep step) {
        return dependencies.getOrDefault(step, List.of());
    }

    public Optional<PlanStep> findStep(String name) {
        return dependencies.keySet().stream()
                .filter(step -> step.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** Event times determine the batch's as-of, at which undated changes of the other tables take effect. */
    private List<PlanStep> addStageSteps(List<SourceTable> tables) {
        List<PlanStep> eventSteps = tables.stream()
                .filter(SourceTable::hasEvents)
                .map(table -> addStageStep(table, List.of()))
                .toList();
        List<PlanStep> steps = new ArrayList<>(eventSteps);
        tables.stream()
                .filter(table -> !table.hasEvents())
                .forEach(table -> steps.add(addStageStep(table, eventSteps)));
        return steps;
    }

    private PlanStep addStageStep(SourceTable table, List<PlanStep> eventSteps) {
        List<PlanStep> inputs = new ArrayList<>(eventSteps);
        inputs.addFirst(new PlanStep.Extract(table));
        return addStep(new PlanStep.Stage(table), inputs);
    }

    /**
     * Returns the check step. Every transformation depends on every stage step, because a corrected date in any table
     * widens the batch range of all transformations.
     */
    private PlanStep addTransformAndCheckSteps(WarehouseModel model, List<PlanStep> stageSteps) {
        List<PlanStep> transformSteps = new ArrayList<>();
        for (var target : model.listTargetTables()) {
            List<PlanStep> inputs = new ArrayList<>(stageSteps);
            model.listDependencies(target).forEach(input -> inputs.add(new PlanStep.Transform(input)));
            transformSteps.add(addStep(new PlanStep.Transform(target), inputs));
        }
        return addStep(new PlanStep.Check(), transformSteps);
    }

    private PlanStep addStep(PlanStep step, List<PlanStep> inputs) {
        dependencies.put(step, List.copyOf(inputs));
        return step;
    }

    /** Terminates because a declaration can only refer to declarations that were constructed before it. */
    private void addAfterDependencies(PlanStep step, Set<PlanStep> sorted) {
        if (!sorted.contains(step)) {
            getDependencies(step).forEach(dependency -> addAfterDependencies(dependency, sorted));
            sorted.add(step);
        }
    }
}
