package dvdw.cli.lab;

import dvdw.cli.output.FormatOption;
import dvdw.lab.Course;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "List the labs.", footer = "  dvdw lab list")
final class LabListCommand extends CourseCommand {
    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    public void run() {
        Course course = readCourse();
        format.printRows(
                getOut(),
                List.of("number", "name", "title"),
                course.labs().stream()
                        .map(lab -> List.of(course.getLabNumber(lab), lab.name(), lab.getTitle()))
                        .toList());
    }
}
