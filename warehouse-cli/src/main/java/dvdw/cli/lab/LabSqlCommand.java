package dvdw.cli.lab;

import dvdw.cli.output.FormatOption;
import dvdw.lab.Lab;
import dvdw.lab.LabEnvironment;
import dvdw.lab.QueryResult;
import dvdw.lab.SqlScript;
import dvdw.warehouse.Failure;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Run SQL in a lab's sandbox, and print its duration. Its changes persist until a reset.",
        footer = "  dvdw lab sql grain --file answer.sql")
final class LabSqlCommand extends SingleLabCommand {
    @Parameters(index = "1", arity = "0..1", paramLabel = "SQL", description = "One or more statements.")
    private @Nullable String statements;

    @Option(names = "--file", paramLabel = "FILE", description = "Run this file instead.")
    private @Nullable Path scriptFile;

    @Mixin
    private FormatOption format = new FormatOption();

    @Override
    void runOnLab(Lab lab, LabEnvironment environment) {
        var result = environment.openSandbox(lab).run(readScript());
        result.rows().ifPresent(rows -> format.printRows(getOut(), rows.columns(), rows.values()));
        getOut().flush();
        if (result.rows().filter(rows -> rows.size() > QueryResult.MAX_ROWS).isPresent()) {
            throw Failure.failed("The result was truncated: it has over " + QueryResult.MAX_ROWS + " rows.");
        }
        getErr().println("Done in " + result.duration().toMillis() + " ms.");
    }

    private SqlScript readScript() {
        if (statements != null && scriptFile == null) {
            if (statements.matches("\\S+\\.sql")) {
                throw Failure.usage("To run a file, write --file " + statements + ".");
            }
            return new SqlScript("Your SQL", statements);
        }
        if (statements == null && scriptFile != null) {
            return SqlScript.read(scriptFile);
        }
        throw Failure.usage("Give either SQL in quotes, or --file.");
    }
}
