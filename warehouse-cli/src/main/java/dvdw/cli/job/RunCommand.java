package dvdw.cli.job;

import dvdw.cli.command.WarehouseCommand;
import dvdw.cli.simulation.SimulatedSources;
import dvdw.job.Job;
import dvdw.job.JobRunner;
import dvdw.job.JobTemplates;
import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Warehouse;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Run a job file.",
        footer = {"  dvdw run nightly", "  dvdw run jobs/import.yaml -p directory=inbox"})
public final class RunCommand extends WarehouseCommand {
    @Parameters(paramLabel = "JOB", description = "A job file, or the name of one in the home's jobs directory.")
    private Path jobPath = Path.of("");

    @Option(
            names = {"-p", "--parameter"},
            paramLabel = "NAME=VALUE",
            description = "A value for one of the job's parameters.")
    private Map<String, String> parameters = new HashMap<>();

    @Option(
            names = "--validate",
            description = "Validate the job, its parameters and the settings that it uses, without running it.")
    private boolean isValidateOnly;

    @Override
    public void run() {
        warnOfMissingJars();
        try (var simulatedSources = SimulatedSources.start(getHome())) {
            Job job = Job.read(resolveJobFile(), parameters, simulatedSources.getVariables());
            Setting settings = SettingsFile.of(getHome(), simulatedSources.getVariables());
            if (isValidateOnly) {
                job.validate(settings);
                getErr().println("The job is valid.");
                return;
            }
            try (Warehouse warehouse = openOrCreateWarehouse()) {
                new JobRunner(warehouse, getHome().create(), settings, Clock.systemUTC(), getErr()::println)
                        .run(job)
                        .failure()
                        .ifPresent(RunCommand::throwJobFailure);
            }
        }
    }

    /** The JVM silently ignores a missing class path entry, so its steps would only be reported as unknown. */
    private void warnOfMissingJars() {
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty() && !new File(entry).exists())
                .forEach(entry -> getErr().println("DVDW_CLASSPATH names " + entry + ", which does not exist."));
    }

    private Path resolveJobFile() {
        if (Files.isRegularFile(jobPath) || jobPath.getParent() != null) {
            return jobPath;
        }
        Path homeJobFile =
                JobTemplates.resolveJobFile(getHome(), jobPath.toString().replaceFirst("\\.yaml$", ""));
        if (!Files.isRegularFile(homeJobFile)) {
            throw Failure.usage("There is no job file " + jobPath.toAbsolutePath() + " or " + homeJobFile
                    + ". `dvdw init` writes the jobs nightly and deadline.");
        }
        return homeJobFile;
    }

    /** Exit code 2 is reserved for a job in which no step ran. */
    private static void throwJobFailure(Failure failure) {
        throw failure.kind() == Failure.Kind.USAGE ? Failure.failed(Failure.describe(failure)) : failure;
    }
}
