package dvdw.cli.simulation;

import dvdw.simulator.Simulator;
import dvdw.simulator.output.MultiSystemOutput;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Keeps a home's simulated source systems running while a command reads them. */
public final class SimulatedSources implements AutoCloseable {
    private final MultiSystemOutput.@Nullable RunningSystems systems;

    private SimulatedSources(MultiSystemOutput.@Nullable RunningSystems systems) {
        this.systems = systems;
    }

    /** Starts nothing in a home without a simulation. */
    public static SimulatedSources start(Home home) {
        Simulator simulator = Simulator.inHome(home);
        return new SimulatedSources(simulator.findManifest().isPresent() ? simulator.startSystems() : null);
    }

    /** The simulator for a directory or a JDBC URL; if {@code location} is null, for the home's five systems. */
    static Simulator createSimulator(@Nullable String location, Home home) {
        if (location == null) {
            return Simulator.inHome(home);
        }
        if (location.isBlank()) {
            throw Failure.usage("The simulation's location is empty. Name a directory or a JDBC URL.");
        }
        return location.startsWith("jdbc:") || location.contains("://")
                ? Simulator.inDatabase(location)
                : Simulator.inFolder(Path.of(location));
    }

    /** The environment variables, and those that dvdw.yaml uses to connect to the simulated systems. */
    public Map<String, String> getVariables() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        if (systems != null) {
            variables.putAll(systems.getVariables());
        }
        return variables;
    }

    @Override
    public void close() {
        if (systems != null) {
            systems.close();
        }
    }
}
