package dvdw.console.graph;

import static dvdw.console.graph.Graph.NODE_GAP;
import static dvdw.console.graph.Graph.NODE_WIDTH;
import static dvdw.console.view.ValueFormatter.formatCount;

import dvdw.api.status.JobRunDetails;
import dvdw.api.status.JobRunSummary;
import dvdw.api.status.JobStepSummary;
import dvdw.api.status.JobStepSummary.AttemptTotals;
import dvdw.api.status.RunStatus;
import dvdw.api.status.StepMetrics;
import dvdw.console.graph.Graph.Bounds;
import dvdw.console.graph.Graph.Edge;
import dvdw.console.graph.Graph.Node;
import dvdw.console.view.DisplayStatus;
import dvdw.console.view.Links;
import dvdw.console.view.ValueFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lays out a job's steps in one row. Failure hops are routed below it, and other hops that bypass steps above it. */
public final class JobGraphBuilder {
    private static final String END = "end";
    private static final String FAIL = "fail";
    private static final int NODE_HEIGHT = 92;
    private static final int EXIT_WIDTH = 54;
    private static final int EXIT_HEIGHT = 32;
    private static final int CHANNEL_SPACING = 22;

    private record Hop(String from, String to, DisplayStatus trigger, boolean isTraversed) {
        boolean isOnFailure() {
            return trigger == DisplayStatus.FAILED;
        }
    }

    private final JobRunSummary run;
    private final List<JobStepSummary> steps;
    private final List<String> nodeOrder;
    private final List<Hop> hops = new ArrayList<>();
    private final Map<String, Bounds> boundsByStep = new HashMap<>();

    private JobGraphBuilder(JobRunDetails details) {
        this.run = details.run();
        this.steps = details.steps();
        this.nodeOrder = Stream.concat(steps.stream().map(JobStepSummary::id), Stream.of(END, FAIL))
                .toList();
        for (JobStepSummary step : steps) {
            addHop(step, step.onSuccess(), DisplayStatus.SUCCEEDED);
            addHop(step, step.onFailure(), DisplayStatus.FAILED);
            addHop(step, step.onSkip(), DisplayStatus.SKIPPED);
        }
    }

    public static Graph buildGraph(JobRunDetails details) {
        return new JobGraphBuilder(details).layOutGraph();
    }

    private void addHop(JobStepSummary step, @Nullable String target, DisplayStatus trigger) {
        if (target != null) {
            hops.add(new Hop(step.id(), target, trigger, getStatus(step) == trigger));
        }
    }

    private DisplayStatus getStatus(JobStepSummary step) {
        if (step.id().equals(run.lastStep()) && (run.isRunning() || run.status() == RunStatus.INTERRUPTED)) {
            return DisplayStatus.of(run.status());
        }
        AttemptTotals totals = step.totals();
        return totals == null ? DisplayStatus.ofUnrecordedStep(run) : DisplayStatus.of(totals.status());
    }

    private Graph layOutGraph() {
        int rowTop = CHANNEL_SPACING * listChannelTargets(false).size() + 2;
        List<Node> nodes = new ArrayList<>();
        int x = 0;
        for (JobStepSummary step : steps) {
            nodes.add(createStepNode(step, new Bounds(x, rowTop, NODE_WIDTH, NODE_HEIGHT)));
            x += NODE_WIDTH + NODE_GAP;
        }
        for (String exit : List.of(END, FAIL)) {
            int y = rowTop + (NODE_HEIGHT - EXIT_HEIGHT) / 2;
            nodes.add(createExitNode(exit, new Bounds(x, y, EXIT_WIDTH, EXIT_HEIGHT)));
            x += EXIT_WIDTH + NODE_GAP;
        }
        nodes.forEach(node -> boundsByStep.put(node.step(), node.bounds()));
        List<Edge> edges = hops.stream().map(hop -> createEdge(hop, rowTop)).toList();
        int height = rowTop
                + NODE_HEIGHT
                + CHANNEL_SPACING * listChannelTargets(true).size()
                + 2;
        return new Graph(x - NODE_GAP, height, List.of(), nodes, edges);
    }

    private Node createStepNode(JobStepSummary step, Bounds bounds) {
        DisplayStatus status = getStatus(step);
        String statusLine = step.kind() + " · " + status.getLabel();
        AttemptTotals totals = step.totals();
        if (totals == null) {
            return new Node(step.id(), step.id(), status, List.of(statusLine), null, bounds);
        }
        StepMetrics metrics = totals.metrics();
        List<String> detailLines = List.of(
                statusLine,
                ValueFormatter.formatDuration(metrics.duration())
                        + (totals.attemptCount() > 1 ? " · " + formatCount(totals.attemptCount(), "attempt") : ""),
                ValueFormatter.formatRowFlow(metrics),
                metrics.hasRejectedRows() ? formatCount(metrics.rowsRejected()) + " rejected" : "");
        String link = Links.toChildRun(totals.calledJobRunId(), totals.batchId());
        return new Node(step.id(), step.id(), status, detailLines, link, bounds);
    }

    private Node createExitNode(String exit, Bounds bounds) {
        boolean isReached =
                hops.stream().anyMatch(hop -> hop.isTraversed() && hop.to().equals(exit));
        DisplayStatus statusIfReached = exit.equals(END) ? DisplayStatus.SUCCEEDED : DisplayStatus.FAILED;
        return new Node(
                exit, exit, isReached ? statusIfReached : DisplayStatus.ofUnrecordedStep(run), List.of(), null, bounds);
    }

    private boolean isStraight(Hop hop) {
        return !hop.isOnFailure() && nodeOrder.indexOf(hop.to()) == nodeOrder.indexOf(hop.from()) + 1;
    }

    /** The hop targets on one side of the row, innermost first. All hops to one target share a horizontal channel. */
    private List<String> listChannelTargets(boolean isBelow) {
        return hops.stream()
                .filter(hop -> hop.isOnFailure() == isBelow && !isStraight(hop))
                .map(Hop::to)
                .distinct()
                .sorted(Comparator.comparingInt(nodeOrder::indexOf))
                .toList();
    }

    private Edge createEdge(Hop hop, int rowTop) {
        Bounds from = Objects.requireNonNull(boundsByStep.get(hop.from()));
        Bounds to = Objects.requireNonNull(boundsByStep.get(hop.to()));
        boolean isBelow = hop.isOnFailure();
        String path;
        if (isStraight(hop)) {
            path = Graph.buildHorizontalPath(from, to);
        } else {
            int distance = CHANNEL_SPACING * (listChannelTargets(isBelow).indexOf(hop.to()) + 1);
            int channelY = isBelow ? rowTop + NODE_HEIGHT + distance : rowTop - distance;
            path = "M" + (from.getRight() - NODE_GAP) + " " + (isBelow ? from.getBottom() : from.y()) + "V" + channelY
                    + "H" + (to.x() + EXIT_WIDTH / 2) + "V" + (isBelow ? to.getBottom() : to.y());
        }
        return new Edge(
                path, hop.from() + " " + hop.trigger().getLabel() + " → " + hop.to(), hop.isTraversed(), isBelow);
    }
}
