package dvdw.job;

import dvdw.settings.Setting;
import dvdw.warehouse.Failure;
import dvdw.warehouse.Parameter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A parsed and validated job file, with its parameter values. An instance must not run concurrently with itself. */
public final class Job {
    private final JobFile file;
    private final Map<String, String> arguments;

    private Job(JobFile file, Map<String, String> arguments) {
        this.file = file;
        this.arguments = Map.copyOf(arguments);
    }

    /** Throws a usage {@code Failure} for any error that static validation finds, including in the jobs that it calls. */
    public static Job read(Path path, Map<String, String> parameters, Map<String, String> environment) {
        JobFile file = JobFile.read(path, environment, List.of());
        file.findArgumentError(parameters.keySet()).ifPresent(problem -> {
            throw Failure.usage("The job " + file.name() + " " + problem + ".")
                    .withRemedy("Give each parameter by name", Parameter.JOB_PARAMETER);
        });
        return new Job(file, parameters);
    }

    /**
     * Validates the sections of {@code dvdw.yaml} that the job's steps use. A run does not call this: an invalid mail
     * setting must not prevent the load.
     */
    public void validate(Setting settings) {
        file.validate(settings);
    }

    JobFile file() {
        return file;
    }

    Map<String, String> arguments() {
        return arguments;
    }
}
