package dvdw.job;

import dvdw.job.step.Values;
import dvdw.settings.Setting;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Definite-assignment analysis: verifies that each variable is set on every path to a step that uses it. */
final class VariableValidator {
    private static final int MAX_NESTING_DEPTH = 20;
    /** Such as {@code ${rows-read}}, which would otherwise be treated as literal text. */
    private static final Pattern MALFORMED_REFERENCE = Pattern.compile("\\$\\{(?!\\w+})[\\p{L}\\w. -]*}");

    private final JobFile job;
    /** The built-in variables, the parameters, and the variables that any step sets. */
    private final Set<String> jobVariables = new HashSet<>(Variables.BUILT_IN);
    /** By step id, the variables that are set on all paths to the step that have been analysed so far. */
    private final Map<String, Set<String>> definedByStep = new HashMap<>();

    VariableValidator(JobFile job) {
        this.job = job;
        jobVariables.addAll(job.parameters().keySet());
        job.steps().values().forEach(step -> jobVariables.addAll(getOutputVariables(step)));
    }

    void validate() {
        Set<String> definedAtStart = new HashSet<>(Variables.BUILT_IN);
        job.parameters().forEach((name, defaultValue) -> {
            requireDefined(findReferences(defaultValue), definedAtStart, defaultValue);
            if (!name.matches("\\w+") || !definedAtStart.add(name)) {
                throw defaultValue.createError("needs a name of letters, digits and _ that no built-in variable has");
            }
        });
        mergePath(job.steps().keySet().iterator().next(), definedAtStart);
        // Hops only target later steps, so file order is a topological order.
        job.steps().values().forEach(this::validateStep);
    }

    private void validateStep(JobStep step) {
        Set<String> definedBefore = definedByStep.getOrDefault(step.id(), jobVariables);
        Set<String> definedInStep = new HashSet<>(definedBefore);
        step.loop().ifPresent(loop -> definedInStep.add(loop.variable()));
        step.definition()
                .entries()
                .forEach(
                        (key, value) -> validateNode(value, key.equals("for_each") ? definedBefore : definedInStep, 0));
        if (step.action() instanceof JobStep.Task task) {
            requireDefined(
                    task.step().getRequiredVariables(),
                    definedInStep,
                    step.definition().get(step.kind()));
        }
        getOutputVariables(step).stream()
                .filter(Variables.BUILT_IN::contains)
                .findAny()
                .ifPresent(name -> {
                    throw step.definition()
                            .get(step.kind())
                            .createError("sets " + name + ", which is built in. Choose another name");
                });
        Set<String> definedAfter = new HashSet<>(definedBefore);
        definedAfter.addAll(getOutputVariables(step));
        mergePath(step.hops().success(), definedAfter);
        mergePath(step.hops().failure(), definedBefore);
        if (step.canBeSkipped()) {
            mergePath(step.hops().skip(), definedBefore);
        }
    }

    private void mergePath(String step, Set<String> names) {
        definedByStep.computeIfAbsent(step, stepId -> new HashSet<>(names)).retainAll(names);
    }

    private void validateNode(Setting setting, Set<String> defined, int depth) {
        // A YAML alias can make a node contain itself.
        if (depth > MAX_NESTING_DEPTH) {
            throw setting.createError("is nested over " + MAX_NESTING_DEPTH + " levels deep");
        }
        if (setting.isSection() || Values.isList(setting)) {
            (setting.isSection() ? setting.entries().values() : setting.items())
                    .forEach(child -> validateNode(child, defined, depth + 1));
        } else {
            requireDefined(findReferences(setting), defined, setting);
        }
    }

    private static Collection<String> findReferences(Setting value) {
        String text = value.getRawText().orElse("");
        var malformed = MALFORMED_REFERENCE.matcher(text);
        if (malformed.find()) {
            throw value.createError(
                    "uses " + malformed.group() + ", but a variable's name has only A to Z, digits and _");
        }
        return Values.findVariables(text);
    }

    private void requireDefined(Collection<String> names, Set<String> defined, Setting node) {
        for (String name : names) {
            if (defined.contains(name)) {
                continue;
            }
            if (jobVariables.contains(name)) {
                throw node.createError("uses ${" + name + "}, which is not set on every path to this step."
                        + " Check the hops, or declare it under parameters with a default");
            }
            if (!job.variables().importFromEnvironment(name)) {
                throw node.createError(
                        "uses ${" + name + "}, which is not a parameter, is not set by any step, and is not in the"
                                + " environment. Defined variables: " + String.join(", ", new TreeSet<>(defined)));
            }
        }
    }

    private static Set<String> getOutputVariables(JobStep step) {
        return step.action() instanceof JobStep.Task task ? task.step().sets() : Set.of();
    }
}
