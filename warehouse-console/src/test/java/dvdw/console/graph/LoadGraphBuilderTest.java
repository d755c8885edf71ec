package dvdw.console.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.api.status.BatchDetails;
import dvdw.api.status.BatchSummary;
import dvdw.api.status.RunStatus;
import dvdw.api.status.StepMetrics;
import dvdw.api.status.StepRun;
import dvdw.api.status.StepStatus;
import dvdw.console.graph.Graph.Bounds;
import dvdw.console.graph.Graph.ColumnHeading;
import dvdw.console.graph.Graph.Edge;
import dvdw.console.graph.Graph.Node;
import dvdw.console.view.DisplayStatus;
import dvdw.extract.SourceTables;
import dvdw.load.plan.LoadPlan;
import dvdw.load.plan.PlanStep;
import dvdw.star.RentalStar;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadGraphBuilderTest {
    private static final LoadPlan PLAN =
            LoadPlan.forLoad(RentalStar.MODEL, List.of(SourceTables.CUSTOMER, SourceTables.RENTAL));
    private static final List<String> STEP_NAMES =
            PLAN.listSteps().stream().map(PlanStep::name).toList();

    private static Graph buildGraph(RunStatus status, List<String> recordedSteps) {
        var rowCounts = new BatchSummary.RowCounts(null, null, null, null, null);
        var batch = new BatchSummary(1, BatchSummary.Kind.LOAD, status, Instant.EPOCH, null, rowCounts, null, null);
        var metrics = new StepMetrics(Duration.ofMillis(7), 3L, 2L, null);
        List<StepRun> stepRuns = recordedSteps.stream()
                .map(step -> new StepRun(step, null, 1, StepStatus.SUCCEEDED, Instant.EPOCH, metrics, null, 1, null))
                .toList();
        return LoadGraphBuilder.buildGraph(new BatchDetails(batch, PLAN, stepRuns, List.of()));
    }

    private static Node getNode(Graph graph, String step) {
        return graph.nodes().stream()
                .filter(node -> node.step().equals(step))
                .findAny()
                .orElseThrow();
    }

    @Test
    void runningBatchShowsUnrecordedPlanStepsAsPending() {
        Graph graph = buildGraph(RunStatus.RUNNING, List.of("open sources", "extract rental"));

        assertThat(graph.nodes()).extracting(Node::step).isEqualTo(STEP_NAMES);
        assertThat(getNode(graph, "extract rental").label()).isEqualTo("rental");
        assertThat(getNode(graph, "extract rental").detailLines()).containsExactly("3 → 2", "7 ms");
        assertThat(getNode(graph, "stage rental").status()).isEqualTo(DisplayStatus.PENDING);
        assertThat(graph.edges())
                .filteredOn(Edge::isTraversed)
                .extracting(Edge::title)
                .containsExactly("open sources → extract rental");
    }

    @Test
    void impliedDependenciesHaveNoEdge() {
        assertThat(buildGraph(RunStatus.PUBLISHED, STEP_NAMES).edges())
                .extracting(Edge::title)
                .contains(
                        "stage rental → stage customer",
                        "stage customer → dim_date",
                        "fact_rental → fact_payment",
                        "fact_payment → check")
                .doesNotContain("stage rental → dim_date", "dim_customer → fact_payment", "fact_rental → check");
    }

    @Test
    void extractStepsShareTheRowsOfTheirStageSteps() {
        Graph graph = buildGraph(RunStatus.PUBLISHED, STEP_NAMES);
        Bounds rental = getNode(graph, "stage rental").bounds();
        Bounds customer = getNode(graph, "stage customer").bounds();

        assertThat(rental.getBottom() + Graph.NODE_GAP).isEqualTo(customer.y());
        assertThat(getNode(graph, "extract rental").bounds().y()).isEqualTo(rental.y());
        assertThat(getNode(graph, "extract customer").bounds().y()).isEqualTo(customer.y());
    }

    @Test
    void batchOfOlderReleaseShowsExactlyItsRecordedSteps() {
        List<String> recordedSteps = new ArrayList<>(STEP_NAMES);
        recordedSteps.set(recordedSteps.indexOf("watermarks"), "dim_retired");

        Graph graph = buildGraph(RunStatus.PUBLISHED, recordedSteps);

        assertThat(graph.nodes()).extracting(Node::step).containsExactlyInAnyOrderElementsOf(recordedSteps);
        assertThat(graph.headings().getLast())
                .isEqualTo(
                        new ColumnHeading(getNode(graph, "dim_retired").bounds().x(), "Other steps"));
        assertThat(graph.edges()).extracting(Edge::title).contains("check → publish");
    }

    @Test
    void edgeThatBypassesAColumnPassesAboveIt() {
        Graph graph = buildGraph(RunStatus.PUBLISHED, List.of("dim_date", "bridge_film_actor", "check"));

        // dim_date is at x = 0, the bridge at 186 and the check at 372. All three span y = 38 to 96.
        assertThat(graph.edges())
                .filteredOn(edge -> edge.title().equals("dim_date → check"))
                .extracting(Edge::path)
                .containsExactly("M160 67H170V29h186V67H372");
    }
}
