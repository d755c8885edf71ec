package dvdw.cli.simulation;

import dvdw.analytics.Metric;
import dvdw.analytics.MetricFilter;
import dvdw.api.load.LoadParameters;
import dvdw.api.load.LoadService;
import dvdw.api.load.SourceSelection;
import dvdw.api.query.MetricQuery;
import dvdw.api.query.MetricQueryResult;
import dvdw.api.query.QueryService;
import dvdw.api.report.ReportFiles;
import dvdw.api.report.ReportService;
import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.settings.SettingsFile;
import dvdw.simulator.Simulator;
import dvdw.simulator.model.Plan;
import dvdw.simulator.scenario.SimulationManifest;
import dvdw.warehouse.Failure;
import dvdw.warehouse.ServerHandle;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Simulate 26 months of a rental chain, load them, answer three questions and write the report.",
        footer = {"  dvdw demo", "  dvdw demo --home demo-home"})
public final class DemoCommand extends WarehouseCommand {
    private static final int DAILY_LOAD_COUNT = 3;
    private static final int MAX_ROWS = 6;
    private static final List<Question> QUESTIONS = List.of(
            new Question("Which films are popular?", Metric.POPULARITY),
            new Question("How many customers are we losing?", Metric.STAGES),
            new Question("Which store's copies are rented most?", Metric.STORE_TURNOVER));

    /** What a home contains once any command has opened its empty warehouse. */
    private static final Set<String> DEFAULT_HOME_ENTRIES = Set.of(".gitignore", "postgres", "logs");

    private record Question(String text, Metric metric) {}

    @Override
    public void run() {
        Simulator simulator = Simulator.inHome(getHome());
        Optional<Plan> existingPlan = simulator.findManifest().map(SimulationManifest::plan);
        if (existingPlan.isPresent() ? !existingPlan.get().equals(Plan.DEMO) : hasOtherFiles()) {
            throw createNotEmptyError(getHome().directory().toString());
        }
        try (Warehouse warehouse = openOrCreateWarehouse()) {
            if (existingPlan.isEmpty() && LoadService.hasBatches(warehouse)) {
                throw createNotEmptyError("This warehouse");
            }
            // The simulated databases use this server too. Holding it open avoids a restart between the steps.
            ServerHandle server = ServerHandle.open(getHome().create().serverDirectory());
            try (server) {
                simulateAndLoad(simulator, warehouse);
                printAnswersAndReport(warehouse);
            }
        }
    }

    private boolean hasOtherFiles() {
        String[] entryNames = getHome().directory().toFile().list();
        return entryNames != null && !DEFAULT_HOME_ENTRIES.containsAll(List.of(entryNames));
    }

    private static Failure createNotEmptyError(String subject) {
        return Failure.usage(subject + " contains other data, and was not changed. Give the demo a home of its own:"
                + " dvdw demo --home demo-home");
    }

    private void simulateAndLoad(Simulator simulator, Warehouse warehouse) {
        getErr().println(
                        simulator.findManifest().isEmpty()
                                ? "Simulating 26 months of a rental chain in five source systems."
                                : "This home already has the demo's five source systems.");
        simulator.create(Plan.DEMO);
        getErr().println("Loading them.");
        loadSources(warehouse);
        int endDay = Plan.DEMO.days() + DAILY_LOAD_COUNT;
        for (int day = simulator.requireCompleteManifest().getLastStep().getEndDay(); day < endDay; day++) {
            getErr().println("Advancing one day. Loading the changes of "
                    + simulator.advance(1).lastDay() + ".");
            loadSources(warehouse);
        }
    }

    private void loadSources(Warehouse warehouse) {
        try (var simulatedSources = SimulatedSources.start(getHome())) {
            new LoadService(SettingsFile.of(getHome(), simulatedSources.getVariables()), Clock.systemUTC())
                    .load(warehouse, LoadParameters.of(SourceSelection.ALL_DECLARED));
        }
    }

    /** The questions cover the report's month, which is the last complete one. */
    private void printAnswersAndReport(Warehouse warehouse) {
        var reportService = new ReportService(readSettings(), getErr()::println);
        ReportFiles report =
                reportService.writeReport(warehouse, reportService.getDefaultRequest(), getHome(), Optional.empty());
        var queryService = new QueryService(readSettings(), getErr()::println);
        for (Question question : QUESTIONS) {
            MetricQueryResult result = queryService.queryMetric(
                    warehouse, MetricQuery.of(question.metric(), MetricFilter.of(report.month())));
            getOut().println();
            getOut().println(question.text() + "  (dvdw query "
                    + question.metric().id() + " --month " + report.month() + ")");
            new FormatOption()
                    .printRows(
                            getOut(),
                            result.columns(),
                            result.rows().stream().limit(MAX_ROWS).toList());
        }
        getOut().println();
        getOut().println("The owner's report, to open in a browser:");
        getOut().println(report.page());
    }
}
