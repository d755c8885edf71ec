package dvdw.load.plan;

import static dvdw.extract.SourceTables.CUSTOMER;
import static dvdw.extract.SourceTables.RENTAL;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.LoadListener;
import dvdw.load.LoadRequest;
import dvdw.load.LoadSettings;
import dvdw.load.Loader;
import dvdw.load.WarehouseDump;
import dvdw.load.WarehouseFixture;
import dvdw.model.WarehouseModel;
import dvdw.source.config.SourceSettings;
import dvdw.star.RentalStar;
import java.util.List;
import org.junit.jupiter.api.Test;

class LoadPlanTest {
    private static final WarehouseModel REVERSED_MODEL = new WarehouseModel(
            RentalStar.class,
            RentalStar.MODEL.sourceTables(),
            RentalStar.MODEL.declaredTables().reversed());

    @Test
    void everyStepFollowsItsDependencies() {
        LoadPlan plan = LoadPlan.forLoad(REVERSED_MODEL, REVERSED_MODEL.sourceTables());
        List<PlanStep> steps = plan.listSteps();

        assertThat(steps)
                .doesNotHaveDuplicates()
                .allSatisfy(step ->
                        assertThat(steps.subList(0, steps.indexOf(step))).containsAll(plan.getDependencies(step)));
        assertThat(steps)
                .map(PlanStep::name)
                .containsSubsequence("dim_category", "dim_film", "fact_rental", "fact_payment");
    }

    @Test
    void tableWithoutEventsIsStagedAfterTablesWithEvents() {
        LoadPlan plan = LoadPlan.forLoad(RentalStar.MODEL, List.of(CUSTOMER, RENTAL));

        assertThat(plan.getDependencies(new PlanStep.Stage(CUSTOMER)))
                .containsExactly(new PlanStep.Extract(CUSTOMER), new PlanStep.Stage(RENTAL));
        assertThat(plan.findStep("stage payment")).isEmpty();
    }

    @Test
    void rebuildOnlyTransformsChecksAndPublishes() {
        assertThat(LoadPlan.forRebuild(RentalStar.MODEL).listSteps())
                .filteredOn(step -> !(step instanceof PlanStep.Transform))
                .containsExactly(new PlanStep.Check(), new PlanStep.Publish());
    }

    /** Fails if a table's SQL reads a table that is not among its dependencies. */
    @Test
    void anotherTopologicalOrderLoadsTheSameRows() {
        assertThat(loadSampleData(REVERSED_MODEL)).isNotEmpty().isEqualTo(loadSampleData(RentalStar.MODEL));
    }

    private static List<String> loadSampleData(WarehouseModel model) {
        try (var fixture = new WarehouseFixture()) {
            LoadSettings settings = LoadSettings.DEFAULT;
            var loader = new Loader(fixture.warehouse(), model, settings, WarehouseFixture.CLOCK, LoadListener.SILENT);
            for (String day : List.of("day-1", "day-2")) {
                var source = SourceSettings.ofLocation("../sample-data/" + day, model.sourceTables(), settings.zone());
                loader.load(LoadRequest.of(List.of(source)).appending());
            }
            return WarehouseDump.dumpWithKeys(fixture);
        }
    }
}
