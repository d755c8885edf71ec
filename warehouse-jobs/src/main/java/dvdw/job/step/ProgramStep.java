package dvdw.job.step;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Runs a program in the job file's directory. No shell parses the command, so each item is exactly one argument. */
final class ProgramStep implements Step {
    private static final int MAX_LOGGED_BYTES = 4_000;
    private static final int MAX_VARIABLE_BYTES = 100_000;

    private final Setting definition;
    private final List<Supplier<String>> command;
    private final List<String> variables;

    ProgramStep(Setting definition) {
        this.definition = definition;
        var options = StepOptions.of(definition, "command", "set");
        command = options.getPrimary().items().stream()
                .map(item -> Values.required(item, Setting::text))
                .toList();
        if (command.isEmpty()) {
            throw definition.createError("needs the program and its arguments, such as [gzip, totals.csv]");
        }
        variables =
                options.getList("set").stream().map(Values::parseVariableName).toList();
    }

    @Override
    public Outcome run(StepContext context) throws IOException, InterruptedException {
        List<String> arguments =
                new ArrayList<>(command.stream().map(Supplier::get).toList());
        String programName = arguments.getFirst();
        if (programName.contains("/") || programName.contains("\\")) {
            arguments.set(0, definition.baseDirectory().resolve(programName).toString());
        }
        // Files rather than pipes: a full pipe blocks the program, and its background processes would keep a pipe open.
        Path stdoutFile = Files.createTempFile("dvdw-program", ".out");
        Path stderrFile = Files.createTempFile("dvdw-program", ".err");
        try {
            int exitCode = awaitExit(startProcess(
                    programName,
                    new ProcessBuilder(arguments)
                            .directory(definition.baseDirectory().toFile())
                            .redirectOutput(stdoutFile.toFile())
                            .redirectError(stderrFile.toFile())));
            String outputTail =
                    ((variables.isEmpty() ? readLastLines(stdoutFile) : "") + "\n" + readLastLines(stderrFile)).strip();
            if (exitCode != 0) {
                throw Failure.failed((programName + " failed with exit code " + exitCode + ".\n" + outputTail).strip());
            }
            outputTail.lines().forEach(context::say);
            for (String variable : variables) {
                context.set(variable, readVariableValue(stdoutFile));
            }
            return Outcome.DONE;
        } finally {
            Files.deleteIfExists(stdoutFile);
            Files.deleteIfExists(stderrFile);
        }
    }

    private Process startProcess(String programName, ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException e) {
            throw definition.createError(
                    "could not start " + programName + ". Check that it exists and is executable, and give the"
                            + " program and its arguments as a list, such as [gzip, totals.csv]");
        }
    }

    private static int awaitExit(Process process) throws IOException, InterruptedException {
        var shutdownHook = new Thread(() -> killProcessTree(process));
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        try {
            process.getOutputStream().close();
            return process.waitFor();
        } finally {
            killProcessTree(process);
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        }
    }

    private static void killProcessTree(Process process) {
        if (process.isAlive()) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private String readVariableValue(Path stdoutFile) throws IOException {
        if (Files.size(stdoutFile) > MAX_VARIABLE_BYTES) {
            throw definition.createError(
                    "printed more than " + MAX_VARIABLE_BYTES + " bytes, the maximum size of a variable");
        }
        return new String(Files.readAllBytes(stdoutFile), StandardCharsets.UTF_8).strip();
    }

    /** Returns only complete lines, because a truncated secret would escape redaction. */
    private static String readLastLines(Path file) throws IOException {
        long skippedBytes = Math.max(0, Files.size(file) - MAX_LOGGED_BYTES);
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(skippedBytes);
            String text = new String(in.readNBytes(MAX_LOGGED_BYTES), StandardCharsets.UTF_8);
            return (skippedBytes == 0 ? text : text.replaceFirst("^[^\n]*", "...")).strip();
        }
    }

    @Override
    public Set<String> sets() {
        return Set.copyOf(variables);
    }
}
