package dvdw.console.graph;

import static dvdw.console.graph.Graph.NODE_GAP;
import static dvdw.console.graph.Graph.NODE_WIDTH;

import dvdw.console.graph.Graph.Bounds;
import dvdw.console.graph.Graph.ColumnHeading;
import dvdw.load.plan.LoadPhase;
import dvdw.load.plan.PlanStep;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * The geometry of a batch's graph: one column per phase. Within a column, steps are grouped by rank, the length of
 * their longest dependency chain in that phase. All edges into a rank merge into one vertical arrow above it.
 */
final class LoadGraphLayout {
    private static final int FIRST_ROW_Y = 38;
    /** Edges that bypass a column pass between its heading and its first row. */
    private static final int BYPASS_Y = FIRST_ROW_Y - 9;

    private static final int NODE_HEIGHT = 58;
    private static final int ROW_GAP = 8;
    private static final int COLUMN_PITCH = NODE_WIDTH + NODE_GAP;

    private final List<ColumnHeading> headings = new ArrayList<>();
    private final Map<String, Bounds> boundsByName = new HashMap<>();
    private final Map<String, Integer> ranksByName = new HashMap<>();
    private final Map<String, Integer> rankTopsByName = new HashMap<>();
    private final Set<String> predecessorNames = new HashSet<>();

    /** @param unplannedSteps the names of recorded steps that the plan lacks; they get a column of their own */
    LoadGraphLayout(ReducedPlan plan, List<String> unplannedSteps) {
        List<PlanStep> steps = plan.listSteps();
        steps.forEach(step -> assignRank(step, plan.getDependencies(step)));
        // A rank's predecessors come last, directly above the arrow to their successors.
        Comparator<PlanStep> rowOrder = Comparator.comparingInt(this::getRank)
                .thenComparing(step -> predecessorNames.contains(getRowKey(step)));
        for (LoadPhase phase : LoadPhase.values()) {
            List<PlanStep> column = steps.stream()
                    .filter(step -> step.phase() == phase)
                    .sorted(rowOrder)
                    .toList();
            addColumn(getTitle(phase), column, PlanStep::name, this::getRank);
        }
        addColumn("Other steps", unplannedSteps, name -> name, _ -> 0);
    }

    List<ColumnHeading> listHeadings() {
        return headings;
    }

    Bounds getBounds(String stepName) {
        return Objects.requireNonNull(boundsByName.get(stepName));
    }

    int getWidth() {
        return Math.max(0, headings.size() * COLUMN_PITCH - NODE_GAP);
    }

    int getHeight() {
        return boundsByName.values().stream().mapToInt(Bounds::getBottom).max().orElse(0);
    }

    String buildPath(PlanStep dependency, PlanStep step) {
        Bounds from = getBounds(dependency.name());
        Bounds to = getBounds(step.name());
        if (from.x() == to.x()) {
            int rankTop = Objects.requireNonNull(rankTopsByName.get(step.name()));
            return "M" + to.getCenterX() + " " + (rankTop - NODE_GAP) + "V" + rankTop;
        }
        int bypassedWidth = to.x() - from.x() - COLUMN_PITCH;
        if (bypassedWidth == 0) {
            return Graph.buildHorizontalPath(from, to);
        }
        return "M" + from.getRight() + " " + from.getCenterY() + "H" + from.getRightTrunkX() + "V" + BYPASS_Y + "h"
                + bypassedWidth + "V" + to.getCenterY() + "H" + to.x();
    }

    private void assignRank(PlanStep step, List<PlanStep> dependencies) {
        for (PlanStep dependency : dependencies) {
            if (dependency.phase() == step.phase()) {
                ranksByName.merge(step.name(), getRank(dependency) + 1, Math::max);
                predecessorNames.add(dependency.name());
            }
        }
    }

    private int getRank(PlanStep step) {
        return ranksByName.getOrDefault(getRowKey(step), 0);
    }

    /** An extract step takes the row of its table's stage step, so that the edge between them is straight. */
    private static String getRowKey(PlanStep step) {
        return step instanceof PlanStep.Extract(var table) ? new PlanStep.Stage(table).name() : step.name();
    }

    private <T> void addColumn(String title, List<T> steps, Function<T, String> getName, Function<T, Integer> getRank) {
        if (steps.isEmpty()) {
            return;
        }
        int x = headings.size() * COLUMN_PITCH;
        headings.add(new ColumnHeading(x, title));
        int y = FIRST_ROW_Y;
        int rank = 0;
        int rankTop = y;
        for (T step : steps) {
            if (getRank.apply(step) > rank) {
                rank = getRank.apply(step);
                y += NODE_GAP - ROW_GAP;
                rankTop = y;
            }
            boundsByName.put(getName.apply(step), new Bounds(x, y, NODE_WIDTH, NODE_HEIGHT));
            rankTopsByName.put(getName.apply(step), rankTop);
            y += NODE_HEIGHT + ROW_GAP;
        }
    }

    private static String getTitle(LoadPhase phase) {
        return switch (phase) {
            case OPEN -> "Open";
            case EXTRACT -> "Extract";
            case STAGE -> "Stage";
            case DIMENSIONS -> "Dimensions";
            case FACTS -> "Bridges and facts";
            case PUBLISH -> "Check and publish";
        };
    }
}
