package dvdw.cli.lab;

import dvdw.cli.command.WarehouseCommand;
import dvdw.lab.Course;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A subcommand of {@code lab} that reads a course. */
abstract class CourseCommand extends WarehouseCommand {
    @Option(
            names = "--course",
            order = 80,
            paramLabel = "DIR",
            defaultValue = "${env:DVDW_COURSE}",
            description = "A directory of labs to use instead of the built-in ones. Default: DVDW_COURSE.")
    private @Nullable Path courseDirectory;

    Course readCourse() {
        return courseDirectory == null ? Course.readBuiltIn() : Course.readDirectory(courseDirectory);
    }
}
