package dvdw.cli.lab;

import dvdw.lab.Lab;
import dvdw.lab.LabEnvironment;
import picocli.CommandLine.Command;

@Command(
        name = "next",
        description = "In a lab whose answer runs twice, add the second batch to the sandbox.",
        footer = "  dvdw lab next rerun")
final class LabNextCommand extends SingleLabCommand {
    @Override
    void runOnLab(Lab lab, LabEnvironment environment) {
        environment.openSandbox(lab).runNextScript();
        getErr().println("The second batch was added. Run your answer again.");
    }
}
