package dvdw.job;

import dvdw.api.load.LoadParameters;
import dvdw.api.load.LoadService;
import dvdw.api.load.SourceSelection;
import dvdw.load.LoadResult;
import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Home;
import dvdw.warehouse.Warehouse;
import java.time.Clock;
import java.util.function.Consumer;

/**
 * Runs loads and jobs in one warehouse: the entry point for other programs.
 *
 * @param settings the home's {@code dvdw.yaml}
 * @param progress receives the lines that {@code dvdw run} prints
 */
public record JobRunner(Warehouse warehouse, Home home, Setting settings, Clock clock, Consumer<String> progress) {
    /** With the home's settings, this process's environment and the system clock, and without progress output. */
    public static JobRunner of(Warehouse warehouse, Home home) {
        return new JobRunner(warehouse, home, SettingsFile.of(home, System.getenv()), Clock.systemUTC(), _ -> {});
    }

    /** Loads a declared source by its name, or a directory, a file or a URL. Throws a {@code Failure} if nothing was published. */
    public LoadResult load(String source) {
        return new LoadService(settings, clock).load(warehouse, LoadParameters.of(SourceSelection.of(source)));
    }

    /** Runs the job to its end. A step's failure is in the result, not thrown. */
    public JobResult run(Job job) {
        var scope = new CancellationScope(warehouse);
        try (var repository = new JobRunRepository(warehouse, clock)) {
            return new JobExecution(this, repository, job.file(), null).execute(job.arguments(), scope);
        } finally {
            if (scope.isCancelled()) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
