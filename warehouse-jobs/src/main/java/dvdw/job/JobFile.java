package dvdw.job;

import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import dvdw.warehouse.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The definition of a job.
 *
 * @param parameters each parameter's default value, which is absent for a required parameter
 * @param steps by id, in the file's order
 * @param variables the values that replace each {@code ${name}} in the file's settings
 */
record JobFile(Path path, Map<String, Setting> parameters, Map<String, JobStep> steps, Variables variables) {
    private static final int MAX_CALL_DEPTH = 8;

    /** {@code callers} is the chain of job files that call this one. */
    static JobFile read(Path path, Map<String, String> environment, List<Path> callers) {
        Path file = path.toAbsolutePath().normalize();
        if (!Files.isRegularFile(file)) {
            throw Failure.usage("There is no job file " + file + ". Check the path.");
        }
        if (callers.contains(file) || callers.size() >= MAX_CALL_DEPTH) {
            throw Failure.usage(file + " calls itself, or exceeds the maximum call depth of " + MAX_CALL_DEPTH
                    + ". To repeat a step, use for_each.");
        }
        var variables = new Variables(environment);
        Setting root = SettingsFile.read(file, variables.values()).allowing("parameters", "steps");
        List<Path> callChain = Stream.concat(callers.stream(), Stream.of(file)).toList();
        var parser = new StepsParser(calledFile -> read(calledFile, environment, callChain));
        var job = new JobFile(file, root.get("parameters").entries(), parser.parse(root.get("steps")), variables);
        new VariableValidator(job).validate();
        return job;
    }

    void validate(Setting settings) {
        for (JobStep step : steps.values()) {
            switch (step.action()) {
                case JobStep.Call call -> call.job().validate(settings);
                case JobStep.Task task -> task.step().validate(settings);
            }
        }
    }

    String name() {
        return String.valueOf(path.getFileName()).replaceFirst("\\.ya?ml$", "");
    }

    /** An error in {@code argumentNames}, as the predicate of a sentence that starts "The job ...". */
    Optional<String> findArgumentError(Set<String> argumentNames) {
        List<String> unknown = argumentNames.stream()
                .filter(name -> !parameters.containsKey(name))
                .sorted()
                .toList();
        if (!unknown.isEmpty()) {
            return Optional.of("has no parameter " + String.join(" or ", unknown) + "; it takes "
                    + (parameters.isEmpty() ? "none" : String.join(", ", parameters.keySet())));
        }
        List<String> missing = parameters.entrySet().stream()
                .filter(parameter -> !parameter.getValue().isPresent() && !argumentNames.contains(parameter.getKey()))
                .map(Map.Entry::getKey)
                .toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of("needs a value for the parameter " + String.join(", ", missing));
    }
}
