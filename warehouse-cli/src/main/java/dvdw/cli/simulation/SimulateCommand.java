package dvdw.cli.simulation;

import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.output.FormatOption;
import dvdw.simulator.Simulator;
import dvdw.simulator.Simulator.WriteResult;
import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.Plan;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.output.MultiSystemOutput;
import dvdw.simulator.scenario.SimulationManifest;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.Failure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Create the source systems of a simulated rental chain, or advance their clock.",
        footer = {
            "  dvdw simulate --seed 7 --rentals 20000 --days 180",
            "  dvdw simulate --advance 7",
            "  dvdw simulate --fault late-facts",
            "  dvdw simulate --out chain/ --rentals 1000000"
        })
public final class SimulateCommand extends WarehouseCommand {
    @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same data. Default: 1.")
    private @Nullable Long seed;

    @Option(
            names = "--rentals",
            paramLabel = "N",
            description = "The approximate number of rentals. Default: 190 a day.")
    private @Nullable Long rentalCount;

    @Option(names = "--days", paramLabel = "N", description = "The length of the history. Default: 790, or 26 months.")
    private @Nullable Integer dayCount;

    @Option(names = "--text-keys", description = "Write keys as codes, such as R-0000001, instead of integers.")
    private boolean hasTextKeys;

    @Option(
            names = "--advance",
            paramLabel = "DAYS",
            description = "Simulate this many more days. With --fault, the default is 1.")
    private @Nullable Integer advanceDays;

    @Option(
            names = "--fault",
            paramLabel = "NAME",
            split = ",",
            completionCandidates = FaultNameCandidates.class,
            description = "Inject a fault on the last day of the advance: ${COMPLETION-CANDIDATES}.")
    private List<String> faultNames = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR|JDBC_URL",
            description = "Write one directory of CSV files or one PostgreSQL database, instead of the five systems.")
    private @Nullable String location;

    @Option(
            names = "--serve",
            description = "Keep the five systems running until Ctrl-C, and print their connection variables.")
    private boolean isServing;

    @Mixin
    private FormatOption format = new FormatOption();

    static final class FaultNameCandidates implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(Fault.values()).map(Fault::toString).iterator();
        }
    }

    @Override
    public void run() {
        if (isServing && location != null) {
            throw Failure.usage("--serve runs the five source systems, so it cannot be combined with --out.");
        }
        Simulator simulator = SimulatedSources.createSimulator(location, getHome());
        List<Fault> faults = faultNames.stream().map(Fault::findByName).toList();
        boolean isAdvancing = advanceDays != null || !faults.isEmpty();
        int daysToAdvance = Objects.requireNonNullElse(advanceDays, 1);

        List<WriteResult> results = new ArrayList<>();
        if (seed != null || rentalCount != null || dayCount != null || hasTextKeys || !isAdvancing) {
            Plan plan = createPlan(simulator.findManifest().map(SimulationManifest::plan));
            if (isAdvancing) {
                simulator.validateAdvance(plan.days(), daysToAdvance, faults);
            }
            results.add(simulator.create(plan));
        }
        if (isAdvancing) {
            results.add(simulator.advance(daysToAdvance, faults.toArray(Fault[]::new)));
        }
        printResults(results);
        if (isServing) {
            serveSources(simulator);
        }
    }

    /** An omitted option defaults to the existing simulation's value, else to the demo's. */
    private Plan createPlan(Optional<Plan> existingPlan) {
        Plan defaults = existingPlan.orElse(Plan.DEMO);
        int effectiveDayCount = Objects.requireNonNullElse(dayCount, defaults.days());
        return new Plan(
                Objects.requireNonNullElse(seed, defaults.seed()),
                Objects.requireNonNullElse(rentalCount, defaults.rentals() * effectiveDayCount / defaults.days()),
                effectiveDayCount,
                hasTextKeys ? KeyFormat.TEXT : defaults.keyFormat());
    }

    private void printResults(List<WriteResult> results) {
        Map<SakilaTable, Long> rowCounts = new EnumMap<>(SakilaTable.class);
        results.forEach(result -> result.rows().forEach((table, count) -> rowCounts.merge(table, count, Long::sum)));
        if (!rowCounts.isEmpty() && !isServing) {
            format.printRows(
                    getOut(),
                    List.of("table", "new_or_changed"),
                    rowCounts.entrySet().stream()
                            .map(entry -> List.of(entry.getKey().toString(), entry.getValue()))
                            .toList());
            getOut().flush();
        }
        results.forEach(
                result -> result.planted().forEach(description -> getErr().println("Injected on " + description)));
        getErr().println("The sources run to the end of "
                + results.getLast().lastDay() + ". Read them with `dvdw load"
                + (location == null ? "" : " SOURCE") + "`, and simulate more days with --advance DAYS.");
    }

    private void serveSources(Simulator simulator) {
        try (MultiSystemOutput.RunningSystems systems = simulator.startSystems()) {
            systems.getVariables().forEach((name, value) -> getOut().println("export " + name + "='" + value + "'"));
            getOut().flush();
            getErr().println("The source systems are running. Press Ctrl-C to stop them.");
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
