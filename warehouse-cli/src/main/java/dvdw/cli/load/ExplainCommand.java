package dvdw.cli.load;

import dvdw.api.load.ExplainService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.load.plan.PlanStep;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Print the SQL that a step of the next load would run; with no STEP, list the steps.",
        footer = {"  dvdw explain dim_customer", "  dvdw explain stage rental", "  dvdw explain fact_rental --rebuild"})
public final class ExplainCommand extends WarehouseCommand {
    @Parameters(paramLabel = "STEP", description = "A name that `dvdw status steps` shows.")
    private List<String> stepNameParts = new ArrayList<>();

    @Option(names = "--rebuild", description = "Show what a rebuild would run instead.")
    private boolean isRebuild;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        var service = new ExplainService(readSettings(), Clock.systemUTC(), isRebuild);
        if (stepNameParts.isEmpty()) {
            format.printRows(
                    getOut(),
                    List.of("step", "purpose"),
                    service.listSteps().stream()
                            .map(step -> List.of(step.name(), step.description()))
                            .toList());
            return;
        }
        PlanStep step = service.getStep(String.join(" ", stepNameParts));
        try (Warehouse warehouse = openWarehouse()) {
            getOut().println("-- " + step.name() + ": " + step.description());
            getOut().println();
            getOut().println(service.renderSql(warehouse, step).strip());
        }
    }
}
