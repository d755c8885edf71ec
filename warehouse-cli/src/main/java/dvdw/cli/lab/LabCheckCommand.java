package dvdw.cli.lab;

import dvdw.cli.output.FormatOption;
import dvdw.lab.GradingResult;
import dvdw.lab.Lab;
import dvdw.lab.LabEnvironment;
import dvdw.lab.QueryResult;
import dvdw.lab.SqlScript;
import dvdw.warehouse.Failure;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Grade an answer by its result. Exits 1 unless it is correct.",
        footer = "  dvdw lab check grain answer.sql")
final class LabCheckCommand extends SingleLabCommand {
    private static final int MAX_ROWS = 5;

    @Parameters(index = "1", paramLabel = "FILE", description = "Your answer.")
    private Path answerFile = Path.of("");

    @Override
    void runOnLab(Lab lab, LabEnvironment environment) {
        GradingResult result = environment.grade(lab, environment.findSeed(lab), SqlScript.read(answerFile));
        if (result instanceof GradingResult.WrongResult mismatch) {
            printRows("Missing", mismatch.missing());
            printRows("Extra", mismatch.extra());
            getOut().flush();
        }
        if (!(result instanceof GradingResult.Passed)) {
            throw Failure.failed(result.formatSummary());
        }
        getOut().println(result.formatSummary());
    }

    private void printRows(String heading, QueryResult rows) {
        if (rows.size() > 0) {
            int printedCount = Math.min(MAX_ROWS, rows.size());
            getOut().println(heading + " rows (" + printedCount + " of " + rows.size() + "):");
            new FormatOption().printRows(getOut(), rows.columns(), rows.values().subList(0, printedCount));
            getOut().println();
        }
    }
}
