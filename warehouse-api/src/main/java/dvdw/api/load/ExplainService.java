package dvdw.api.load;

import dvdw.load.LoadSettings;
import dvdw.load.StepExplainer;
import dvdw.load.plan.PlanStep;
import dvdw.settings.Setting;
import dvdw.star.RentalStar;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.time.Year;
import java.util.List;

/** Lists the steps of the next load or rebuild, and renders the SQL that each would run. */
public final class ExplainService {
    private final StepExplainer explainer;

    public ExplainService(Setting settingsFile, Clock clock, boolean isRebuild) {
        LoadSettings settings = LoadSettings.from(settingsFile);
        this.explainer = new StepExplainer(
                RentalStar.MODEL, settings.qualityGate(), Year.now(clock.withZone(settings.zone())), isRebuild);
    }

    public List<PlanStep> listSteps() {
        return explainer.createPlan().listSteps();
    }

    public PlanStep getStep(String name) {
        return explainer
                .createPlan()
                .findStep(name)
                .orElseThrow(() -> Failure.usage("A " + (explainer.isRebuild() ? "rebuild" : "load")
                        + " has no step \"" + name
                        + "\". `dvdw explain` lists them, such as dim_customer or stage rental."));
    }

    public String renderSql(Warehouse warehouse, PlanStep step) {
        return warehouse.inReadTransaction(snapshot -> explainer.renderSql(snapshot, step));
    }
}
