package dvdw.cli.lab;

import dvdw.api.export.CsvRowWriter;
import dvdw.lab.Course;
import dvdw.lab.GradingResult;
import dvdw.lab.LabEnvironment;
import dvdw.lab.Submission;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "mark",
        description = "Grade a directory of answers, STUDENT/LAB.sql, and print one CSV.",
        footer = "  dvdw lab mark submissions > grades.csv")
final class LabMarkCommand extends CourseCommand {
    @Parameters(paramLabel = "DIR", description = "Has a subdirectory for each student.")
    private Path submissionsDirectory = Path.of("");

    @Option(names = "--seed", paramLabel = "N", description = "One seed for all. Default: each student's own.")
    private @Nullable Long seed;

    @Override
    public void run() {
        Course course = readCourse();
        List<Submission> submissions = Submission.listIn(submissionsDirectory);
        try (var environment = new LabEnvironment(getHome())) {
            var csv = new CsvRowWriter(getOut(), List.of("student", "lab", "seed", "passed", "remark"));
            for (Submission submission : submissions) {
                long effectiveSeed = seed != null ? seed : Submission.deriveSeed(submission.student());
                GradingResult result = submission.grade(course, environment, effectiveSeed);
                boolean hasPassed = result instanceof GradingResult.Passed;
                String remark = hasPassed ? "" : result.formatSummary();
                csv.write(
                        List.of(submission.student(), submission.getLabName(course), effectiveSeed, hasPassed, remark));
                csv.finish();
            }
        }
    }
}
