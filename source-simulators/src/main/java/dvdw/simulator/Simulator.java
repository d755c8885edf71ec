package dvdw.simulator;

import dvdw.simulator.audit.Verdict;
import dvdw.simulator.audit.WarehouseAuditor;
import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.Plan;
import dvdw.simulator.model.SakilaTable;
import dvdw.simulator.model.SimulationCalendar;
import dvdw.simulator.model.SourceRecord;
import dvdw.simulator.output.DatabaseOutput;
import dvdw.simulator.output.DirectoryOutput;
import dvdw.simulator.output.MultiSystemOutput;
import dvdw.simulator.output.SimulationOutput;
import dvdw.simulator.output.StepWriter;
import dvdw.simulator.scenario.RecordSink;
import dvdw.simulator.scenario.ScenarioRunner;
import dvdw.simulator.scenario.SimulationManifest;
import dvdw.simulator.scenario.SimulationStep;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.Parameter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Creates, advances and audits the simulation in one output location. */
public final class Simulator {
    /**
     * What one call wrote.
     *
     * @param rows new and changed rows by table
     * @param planted a description of each fault that this call injected
     */
    public record WriteResult(LocalDate lastDay, Map<SakilaTable, Long> rows, List<String> planted) {}

    private static final int SIMULATION_BYTES_PER_ENTITY = 225;
    private static final int AUDIT_BYTES_PER_ENTITY = 750;

    private final SimulationOutput output;

    private Simulator(SimulationOutput output) {
        this.output = output;
    }

    /** The five source systems, and the home's dvdw.yaml that describes them. */
    public static Simulator inHome(Home home) {
        return new Simulator(new MultiSystemOutput(home));
    }

    public static Simulator inFolder(Path directory) {
        return new Simulator(new DirectoryOutput(directory));
    }

    public static Simulator inDatabase(String jdbcUrl) {
        return new Simulator(new DatabaseOutput(jdbcUrl));
    }

    /** Empty if the output contains no simulation. */
    public Optional<SimulationManifest> findManifest() {
        try {
            return output.readManifest().map(text -> SimulationManifest.parse(text, output.toString()));
        } catch (IOException | SQLException e) {
            throw createIoError("read", e);
        }
    }

    /** Fails unless a simulation exists and its last step is completely written. */
    public SimulationManifest requireCompleteManifest() {
        SimulationManifest manifest = findManifest().orElseThrow(this::createMissingSimulationError);
        if (!manifest.isWritten()) {
            throw Failure.failed("The simulation in " + output + " is being written, or writing it was interrupted."
                    + " `dvdw simulate` completes it.");
        }
        return manifest;
    }

    /** Writes the plan's history. If it already exists, this only completes an interrupted step. */
    public WriteResult create(Plan plan) {
        plan.requireMemory(plan.days(), SIMULATION_BYTES_PER_ENTITY);
        return writeWithLock((lock, statistics) -> {
            SimulationManifest manifest = findManifest().orElseGet(() -> SimulationManifest.createInitial(plan));
            Plan existingPlan = manifest.plan();
            if (!existingPlan.equals(plan)) {
                throw Failure.usage(output + " already contains another simulation (seed " + existingPlan.seed() + ", "
                                + existingPlan.rentals() + " rentals, " + existingPlan.days() + " days"
                                + (existingPlan.keyFormat() == KeyFormat.TEXT ? ", text keys" : "") + ").")
                        .withRemedy("To continue it, advance it", Parameter.ADVANCE_DAYS)
                        .withRemedy("For a new simulation, choose another output", Parameter.OUTPUT_PATH)
                        .withRemedy("Or choose another home", Parameter.HOME);
            }
            return writeLastStep(manifest, lock, statistics);
        });
    }

    /** Simulates {@code days} more days, with the faults on the last. The next advance corrects the temporary ones. */
    public WriteResult advance(int days, Fault... faults) {
        SimulationManifest currentManifest = findManifest().orElseThrow(this::createMissingSimulationError);
        validateAdvance(currentManifest.getLastStep().getEndDay(), days, List.of(faults));
        currentManifest
                .plan()
                .requireMemory(currentManifest.getLastStep().getEndDay() + days, SIMULATION_BYTES_PER_ENTITY);
        return writeWithLock((lock, statistics) -> {
            SimulationManifest manifest =
                    writeLastStep(findManifest().orElseThrow(this::createMissingSimulationError), lock, statistics);
            int faultFreeDays = faults.length == 0 ? days : days - 1;
            if (faultFreeDays > 0) {
                manifest = writeLastStep(manifest.withStep(faultFreeDays, List.of()), lock, statistics);
            }
            return faults.length == 0
                    ? manifest
                    : writeLastStep(manifest.withStep(1, List.of(faults)), lock, statistics);
        });
    }

    /** Validates an advance of {@code days} after {@code elapsedDays}, without writing anything. */
    public void validateAdvance(int elapsedDays, int days, List<Fault> faults) {
        if (days < 1) {
            throw Failure.usage("A simulation cannot advance by " + days + " days.")
                    .withRemedy("Advance by 1 day or more", Parameter.ADVANCE_DAYS);
        }
        SimulationCalendar.requireWithinCalendar((long) elapsedDays + days);
        for (Fault fault : faults) {
            if (!output.getType().canInject(fault)) {
                throw Failure.usage("The fault " + fault + " cannot be injected into " + output.getType() + ".")
                        .withRemedy(
                                "The five source systems support every fault. To simulate them, omit the output location",
                                Parameter.OUTPUT_PATH);
            }
        }
    }

    /** Starts the five source systems of a home, so that clients can read them. */
    public MultiSystemOutput.RunningSystems startSystems() {
        if (!(output instanceof MultiSystemOutput systems)) {
            throw new IllegalStateException(
                    "Only a simulation in a home has systems to start, not the one in " + output);
        }
        requireCompleteManifest();
        return systems.startSystems(() -> findManifest().orElseThrow(this::createMissingSimulationError));
    }

    /** Compares the warehouse with the simulation's ground truth. */
    public Verdict audit(Connection warehouse) {
        SimulationManifest manifest = requireCompleteManifest();
        manifest.plan().requireMemory(manifest.getLastStep().getEndDay(), AUDIT_BYTES_PER_ENTITY);
        try {
            return WarehouseAuditor.run(manifest, output.getType(), warehouse);
        } catch (SQLException e) {
            throw Failure.failed("The warehouse could not be audited: " + Failure.describe(e), e);
        }
    }

    private interface WriteAction {
        SimulationManifest run(SimulationOutput.WriteLock lock, WriteStatistics statistics)
                throws IOException, SQLException;
    }

    private record WriteStatistics(Map<SakilaTable, Long> rowCounts, List<String> faultDescriptions) {}

    private WriteResult writeWithLock(WriteAction action) {
        var statistics = new WriteStatistics(new EnumMap<>(SakilaTable.class), new ArrayList<>());
        try (SimulationOutput.WriteLock lock = output.acquireLock()) {
            return new WriteResult(
                    action.run(lock, statistics).getLastStep().getLastDate(),
                    statistics.rowCounts(),
                    statistics.faultDescriptions());
        } catch (IOException | UncheckedIOException | SQLException e) {
            throw createIoError("written", e);
        }
    }

    /** Writes the manifest's last step, after replaying the earlier ones to restore the chain's state. */
    private SimulationManifest writeLastStep(
            SimulationManifest manifest, SimulationOutput.WriteLock lock, WriteStatistics statistics)
            throws IOException, SQLException {
        if (manifest.isWritten()) {
            return manifest;
        }
        lock.writeManifest(manifest.serialize(List.of()));
        var runner = new ScenarioRunner(manifest.plan(), output.getType());
        KeyFormat keyFormat = manifest.plan().keyFormat();
        try (StepWriter writer = lock.openWriter(manifest.getLastStep(), keyFormat)) {
            for (SimulationStep step :
                    manifest.steps().subList(0, manifest.steps().size() - 1)) {
                runner.runStep(step, row -> writer.replayRow(keyFormat.formatRow(row)));
            }
            int previousFaultCount = runner.getFaultDescriptions().size();
            runner.runStep(manifest.getLastStep(), createPublishingSink(writer, keyFormat, statistics.rowCounts()));
            writer.finish();
            runner.getFaultDescriptions().stream()
                    .skip(previousFaultCount)
                    .forEach(statistics.faultDescriptions()::add);
        }
        lock.writeManifest(manifest.asWritten().serialize(runner.getFaultDescriptions()));
        return manifest.asWritten();
    }

    /** Counts the rows, and formats their keys. */
    private static RecordSink createPublishingSink(RecordSink sink, KeyFormat keyFormat, Map<SakilaTable, Long> rows) {
        return new RecordSink() {
            @Override
            public void putRow(SourceRecord row) {
                rows.merge(row.table(), 1L, Long::sum);
                sink.putRow(keyFormat.formatRow(row));
            }

            @Override
            public void removeRow(SourceRecord row) {
                sink.removeRow(keyFormat.formatRow(row));
            }
        };
    }

    private Failure createMissingSimulationError() {
        return Failure.usage("There is no simulation in " + output + ". Create one with `dvdw simulate`.");
    }

    private Failure createIoError(String verb, Exception cause) {
        return Failure.failed(
                "The simulation in " + output + " could not be " + verb + ": " + Failure.describe(cause), cause);
    }
}
