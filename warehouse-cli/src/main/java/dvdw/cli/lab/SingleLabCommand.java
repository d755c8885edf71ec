package dvdw.cli.lab;

import dvdw.lab.Lab;
import dvdw.lab.LabEnvironment;
import picocli.CommandLine.Parameters;

/** A subcommand of {@code lab} that operates on one lab, while the labs' server runs. */
abstract class SingleLabCommand extends CourseCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "A lab's name or number.")
    private String labName = "";

    abstract void runOnLab(Lab lab, LabEnvironment environment);

    @Override
    public void run() {
        Lab lab = readCourse().getLab(labName);
        try (var environment = new LabEnvironment(getHome())) {
            runOnLab(lab, environment);
        }
    }
}
