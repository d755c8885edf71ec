package dvdw.simulator.scenario;

import static java.util.stream.Collectors.joining;

import dvdw.simulator.model.KeyFormat;
import dvdw.simulator.model.Plan;
import dvdw.simulator.story.Fault;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;

/**
 * The persistent state of a simulation. Everything else, including the ground truth, is replayed from it.
 *
 * @param isWritten false while the last step is being written, and after a crash during that
 */
public record SimulationManifest(Plan plan, List<SimulationStep> steps, boolean isWritten) {
    public SimulationManifest {
        steps = List.copyOf(steps);
    }

    public static SimulationManifest createInitial(Plan plan) {
        return new SimulationManifest(plan, List.of(new SimulationStep(0, plan.days(), List.of())), false);
    }

    public SimulationManifest withStep(int days, List<Fault> faults) {
        List<SimulationStep> extendedSteps = new ArrayList<>(steps);
        extendedSteps.add(new SimulationStep(getLastStep().getEndDay(), days, faults));
        return new SimulationManifest(plan, extendedSteps, false);
    }

    public SimulationManifest asWritten() {
        return new SimulationManifest(plan, steps, true);
    }

    public SimulationStep getLastStep() {
        return steps.getLast();
    }

    /** In properties format, with the descriptions of the injected faults as comments. */
    public String serialize(List<String> faultDescriptions) {
        String advances = steps.stream()
                .skip(1)
                .map(step -> step.days()
                        + step.faults().stream().map(fault -> "+" + fault).collect(joining()))
                .collect(joining(" "));
        return String.join(
                        "\n",
                        "# Written by `dvdw simulate`, which plays the chain again from these lines. Do not edit them.",
                        "seed=" + plan.seed(),
                        "rentals=" + plan.rentals(),
                        "days=" + plan.days(),
                        "keys=" + plan.keyFormat().name().toLowerCase(Locale.ROOT),
                        "advances=" + advances,
                        "written=" + isWritten,
                        "")
                + faultDescriptions.stream()
                        .map(description -> "# " + description + "\n")
                        .collect(joining());
    }

    public static SimulationManifest parse(String text, String location) {
        try {
            var properties = new Properties();
            properties.load(new StringReader(text));
            SimulationManifest manifest = createInitial(new Plan(
                    Long.parseLong(properties.getProperty("seed")),
                    Long.parseLong(properties.getProperty("rentals")),
                    Integer.parseInt(properties.getProperty("days")),
                    KeyFormat.valueOf(properties.getProperty("keys", "integer").toUpperCase(Locale.ROOT))));
            for (String advance : properties.getProperty("advances", "").split(" ", -1)) {
                if (!advance.isEmpty()) {
                    List<String> tokens = List.of(advance.split("\\+"));
                    manifest = manifest.withStep(
                            Integer.parseInt(tokens.getFirst()),
                            tokens.stream().skip(1).map(Fault::findByName).toList());
                }
            }
            return Boolean.parseBoolean(properties.getProperty("written")) ? manifest.asWritten() : manifest;
        } catch (IOException | IllegalArgumentException e) {
            throw Failure.failed("The manifest of the simulation in " + location + " is corrupt (" + e.getMessage()
                    + "). Create a new simulation in another location.");
        }
    }
}
