package dvdw.cli.lab;

import static java.util.stream.Collectors.joining;

import dvdw.lab.Lab;
import dvdw.lab.LabEnvironment;
import dvdw.lab.Submission;
import dvdw.warehouse.Failure;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "start",
        description = "Create a lab's sandbox, or reset it, and print the handout.",
        footer = "  dvdw lab start grain --student ada")
final class LabStartCommand extends SingleLabCommand {
    @Spec
    private CommandSpec commandSpec = CommandSpec.create();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of the data. Default: the previous one, else 1.")
    private @Nullable Long seed;

    @Option(names = "--student", paramLabel = "NAME", description = "Derive the seed from your name.")
    private @Nullable String studentName;

    @Override
    void runOnLab(Lab lab, LabEnvironment environment) {
        if (seed != null && studentName != null) {
            throw Failure.usage("Give --seed or --student, not both: the student's name determines a seed.");
        }
        long effectiveSeed = studentName != null
                ? Submission.deriveSeed(studentName)
                : seed != null ? seed : environment.findSeed(lab);
        environment.startLab(lab, effectiveSeed);
        getOut().println(lab.handout());
        getOut().flush();
        getErr().println("The sandbox is ready, with seed " + effectiveSeed + ".");
        String arguments = lab.name() + formatGivenOption("--course") + formatGivenOption("--home");
        getErr().println("  Explore it:    dvdw lab sql " + arguments + " 'select ...'");
        getErr().println("  Try an answer: dvdw lab sql " + arguments + " --file answer.sql");
        getErr().println("  Grade it:      dvdw lab check " + arguments + " answer.sql");
    }

    /** The option as it was typed, which the next command needs to find the same sandbox. Empty if it was not given. */
    private String formatGivenOption(String option) {
        return commandSpec.findOption(option).originalStringValues().stream()
                .map(value -> " " + option + " " + (value.contains(" ") ? '"' + value + '"' : value))
                .collect(joining());
    }
}
