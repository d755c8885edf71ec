package dvdw.job;

import dvdw.job.JobStep.Hops;
import dvdw.job.step.ParameterizedSql;
import dvdw.job.step.Step;
import dvdw.job.step.StepKinds;
import dvdw.job.step.Values;
import dvdw.settings.Setting;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Parses a job's {@code steps}. Hops can only target later steps, so every job terminates. */
final class StepsParser {
    private static final String CALL_KEY = "job";
    private static final String NEXT = "next";
    private static final int MAX_STEPS = 1_000;
    private static final Duration DEFAULT_RETRY_DELAY = Duration.ofSeconds(2);
    private static final List<String> CONTROL_FLOW_KEYS = List.of(
            "id", "if", "else", "for_each", "retries", "retry_delay", "timeout", "on_success", "on_failure", "always");

    private final Map<String, Function<Setting, Step>> parsersByKind = StepKinds.loadParsers();
    private final Function<Path, JobFile> jobFileReader;

    StepsParser(Function<Path, JobFile> jobFileReader) {
        this.jobFileReader = jobFileReader;
    }

    Map<String, JobStep> parse(Setting section) {
        List<Setting> entries = section.items();
        if (entries.isEmpty() || entries.size() > MAX_STEPS) {
            throw section.createError(
                    "needs a list of 1 to " + MAX_STEPS + " steps, such as: - {id: hello, log: Hello}");
        }
        List<String> ids = new ArrayList<>();
        for (Setting entry : entries) {
            String id =
                    Values.requireConstant(entry.get("id")).text().orElse(parseKind(entry) + "-" + (ids.size() + 1));
            if (ids.contains(id) || List.of(Hops.END, Hops.FAIL, NEXT, "").contains(id)) {
                throw entry.get("id").createError("must differ from every other step's, and from end, fail and next");
            }
            ids.add(id);
        }
        Map<String, JobStep> steps = new LinkedHashMap<>();
        for (int index = 0; index < ids.size(); index++) {
            steps.put(
                    ids.get(index), parseStep(ids.get(index), entries.get(index), ids.subList(index + 1, ids.size())));
        }
        return steps;
    }

    private JobStep parseStep(String id, Setting entry, List<String> laterStepIds) {
        String kind = parseKind(entry);
        if (findKey(entry, "else").isPresent()
                && findKey(entry, "if").or(() -> findKey(entry, "for_each")).isEmpty()) {
            throw entry.get("else")
                    .createError("needs an if or a for_each in the same step. For a failure, use on_failure");
        }
        Function<Setting, Step> parser = parsersByKind.get(kind);
        return new JobStep(
                id,
                kind,
                entry,
                parser == null ? parseCall(entry.get(CALL_KEY)) : new JobStep.Task(parser.apply(entry.get(kind))),
                findKey(entry, "if").map(query -> ParameterizedSql.of(query).requireCondition()),
                findKey(entry, "for_each").map(ForEach::parse),
                new JobStep.RetrySettings(
                        Values.requireConstant(entry.get("retries"))
                                .getNonNegativeInt()
                                .orElse(0),
                        Values.requireConstant(entry.get("retry_delay"))
                                .duration()
                                .orElse(DEFAULT_RETRY_DELAY)),
                Values.requireConstant(entry.get("timeout")).duration(),
                parseHops(entry, laterStepIds));
    }

    /** A key without a value counts as present, so that an empty condition is an error rather than always true. */
    private static Optional<Setting> findKey(Setting entry, String key) {
        return Optional.ofNullable(entry.entries().get(key));
    }

    private String parseKind(Setting entry) {
        String validKindsMessage = "A step is one of " + String.join(", ", parsersByKind.keySet()) + " or " + CALL_KEY;
        List<String> kindKeys = entry.entries().keySet().stream()
                .filter(key -> !CONTROL_FLOW_KEYS.contains(key))
                .toList();
        for (String key : kindKeys) {
            if (!parsersByKind.containsKey(key) && !key.equals(CALL_KEY)) {
                throw entry.get(key)
                        .createError("is unknown. " + validKindsMessage + ", and may have "
                                + String.join(", ", CONTROL_FLOW_KEYS));
            }
        }
        if (kindKeys.size() != 1) {
            throw entry.createError("has an entry that does "
                    + (kindKeys.isEmpty() ? "nothing" : String.join(" and ", kindKeys)) + ". " + validKindsMessage);
        }
        return kindKeys.getFirst();
    }

    private JobStep.Call parseCall(Setting definition) {
        boolean isLongForm = definition.isSection();
        Setting file = Values.requireConstant(
                isLongForm ? definition.allowing("file", "parameters").get("file") : definition);
        Map<String, Setting> arguments =
                isLongForm ? definition.get("parameters").entries() : Map.of();
        JobFile job =
                jobFileReader.apply(file.path().orElseThrow(() -> file.createError("needs the path of a job file")));
        job.findArgumentError(arguments.keySet()).ifPresent(problem -> {
            throw definition.createError("calls " + job.name() + ", which " + problem);
        });
        return new JobStep.Call(job, arguments);
    }

    private static Hops parseHops(Setting entry, List<String> laterStepIds) {
        String next = laterStepIds.isEmpty() ? Hops.END : laterStepIds.getFirst();
        Function<String, Optional<String>> parseHop = key -> findKey(entry, key).map(setting -> {
            String target = setting.getRawText().orElse("");
            if (!laterStepIds.contains(target)
                    && !List.of(Hops.END, Hops.FAIL, NEXT).contains(target)) {
                throw setting.createError("names \"" + target + "\", but must name next, end, fail or a later step"
                        + (laterStepIds.isEmpty() ? "" : ": " + String.join(", ", laterStepIds)));
            }
            return target.equals(NEXT) ? next : target;
        });
        Optional<String> always = parseHop.apply("always");
        Optional<String> success = parseHop.apply("on_success");
        Optional<String> failure = parseHop.apply("on_failure");
        if (always.isPresent() && (success.isPresent() || failure.isPresent())) {
            throw entry.get("always").createError("cannot be combined with on_success or on_failure");
        }
        return new Hops(
                always.or(() -> success).orElse(next),
                always.or(() -> failure).orElse(Hops.FAIL),
                parseHop.apply("else").or(() -> always).orElse(next),
                always.isEmpty());
    }
}
