package dvdw.console.graph;

import static dvdw.console.view.ValueFormatter.formatCount;
import static dvdw.console.view.ValueFormatter.formatDuration;

import dvdw.api.rejects.RejectFilter;
import dvdw.api.status.BatchDetails;
import dvdw.api.status.BatchSummary;
import dvdw.api.status.RunStatus;
import dvdw.api.status.StepMetrics;
import dvdw.api.status.StepRun;
import dvdw.api.status.StepStatus;
import dvdw.console.graph.Graph.Edge;
import dvdw.console.graph.Graph.Node;
import dvdw.console.view.DisplayStatus;
import dvdw.console.view.Links;
import dvdw.console.view.ValueFormatter;
import dvdw.load.plan.PlanStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds a batch's graph: the nodes and edges of its load plan, with the status and metrics of its step runs. */
public final class LoadGraphBuilder {
    private final BatchSummary batch;
    private final long findingCount;
    private final Map<String, StepRun> stepRunsByName = new HashMap<>();
    private final ReducedPlan plan;
    private final List<StepRun> unplannedStepRuns;
    private final LoadGraphLayout layout;

    private LoadGraphBuilder(BatchDetails details) {
        this.batch = details.batch();
        this.findingCount = details.checkResults().stream()
                .filter(result -> !result.isPassed())
                .count();
        details.stepRuns().forEach(stepRun -> stepRunsByName.put(stepRun.step(), stepRun));
        // A published batch has run all of its steps, so it lacks a step only if a later release added that step.
        boolean isPublished = batch.status() == RunStatus.PUBLISHED;
        this.plan = new ReducedPlan(details.plan(), step -> !isPublished || stepRunsByName.containsKey(step.name()));
        Set<String> plannedNames = plan.listSteps().stream().map(PlanStep::name).collect(Collectors.toSet());
        this.unplannedStepRuns = details.stepRuns().stream()
                .filter(stepRun -> !plannedNames.contains(stepRun.step()))
                .toList();
        this.layout = new LoadGraphLayout(
                plan, unplannedStepRuns.stream().map(StepRun::step).toList());
    }

    public static Graph buildGraph(BatchDetails details) {
        return new LoadGraphBuilder(details).assembleGraph();
    }

    private Graph assembleGraph() {
        List<Node> nodes = new ArrayList<>();
        List<Edge> edges = new ArrayList<>();
        for (PlanStep step : plan.listSteps()) {
            nodes.add(createNode(step));
            plan.getDependencies(step).forEach(dependency -> edges.add(createEdge(dependency, step)));
        }
        unplannedStepRuns.forEach(
                stepRun -> nodes.add(createRecordedNode(stepRun, stepRun.step(), RejectFilter.ofBatch(batch.id()))));
        return new Graph(layout.getWidth(), layout.getHeight(), layout.listHeadings(), nodes, edges);
    }

    private Node createNode(PlanStep step) {
        StepRun stepRun = stepRunsByName.get(step.name());
        Graph.Bounds bounds = layout.getBounds(step.name());
        if (stepRun == null) {
            DisplayStatus status = DisplayStatus.ofUnrecordedStep(batch);
            return new Node(step.name(), step.label(), status, List.of(status.getLabel()), null, bounds);
        }
        if (step instanceof PlanStep.Check && findingCount > 0) {
            DisplayStatus status = stepRun.status() == StepStatus.FAILED ? DisplayStatus.BLOCKED : DisplayStatus.WARNED;
            List<String> detailLines = List.of(
                    formatCount(findingCount, "finding"),
                    formatDuration(stepRun.metrics().duration()));
            return new Node(step.name(), step.label(), status, detailLines, "#findings", bounds);
        }
        String table = step instanceof PlanStep.Extract(var sourceTable) ? sourceTable.name() : null;
        return createRecordedNode(
                stepRun, step.label(), RejectFilter.ofBatch(batch.id()).withTable(table));
    }

    /** The node links to {@code rejectFilter} if the step rejected rows. */
    private Node createRecordedNode(StepRun stepRun, String label, RejectFilter rejectFilter) {
        StepMetrics metrics = stepRun.metrics();
        boolean hasRejects = metrics.hasRejectedRows();
        List<String> detailLines = List.of(
                stepRun.status() == StepStatus.FAILED ? "failed" : ValueFormatter.formatRowFlow(metrics),
                formatDuration(metrics.duration())
                        + (hasRejects ? " · " + formatCount(metrics.rowsRejected()) + " rejected" : ""));
        return new Node(
                stepRun.step(),
                label,
                hasRejects ? DisplayStatus.WARNED : DisplayStatus.of(stepRun.status()),
                detailLines,
                hasRejects ? Links.toRejects(rejectFilter) : null,
                layout.getBounds(stepRun.step()));
    }

    private Edge createEdge(PlanStep dependency, PlanStep step) {
        boolean isTraversed = stepRunsByName.containsKey(dependency.name()) && stepRunsByName.containsKey(step.name());
        return new Edge(
                layout.buildPath(dependency, step), dependency.name() + " → " + step.name(), isTraversed, false);
    }
}
