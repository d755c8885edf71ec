package dvdw.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.warehouse.TestWarehouses;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs commands in this JVM, on one home and a warehouse of its own. */
record CliRunner(Path home, String databaseUrl) {
    record CommandResult(int exitCode, String out, String err) {}

    static CliRunner withNewWarehouse(Path home) {
        return new CliRunner(home, TestWarehouses.createDatabaseUrl());
    }

    CommandResult runCommand(Object... command) {
        var out = new StringWriter();
        var err = new StringWriter();
        int exitCode = Dvdw.run(
                new PrintWriter(out),
                new PrintWriter(err),
                buildArguments(command).toArray(String[]::new));
        return new CommandResult(exitCode, out.toString(), err.toString());
    }

    /** The standard output of a command that must succeed. */
    String runSuccessfully(Object... command) {
        CommandResult result = runCommand(command);
        assertThat(result.exitCode()).as(result.err()).isZero();
        return result.out();
    }

    /** A query's rows as CSV lines, without the header. */
    List<String> fetchCsvRows(String query) {
        return runSuccessfully("sql", query, "--format", "csv").lines().skip(1).toList();
    }

    List<String> buildArguments(Object... command) {
        List<String> arguments = new ArrayList<>();
        for (Object part : command) {
            arguments.add(part.toString());
        }
        arguments.addAll(List.of("--home", home.toString(), "--db", databaseUrl));
        return arguments;
    }
}
