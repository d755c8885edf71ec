package dvdw.job.step;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Remedy;
import java.util.Optional;
import java.util.function.Supplier;

/** Formats a remedy's parameter as a key of a job's step, as the command line formats it as an option. */
final class JobKeySyntax {
    private JobKeySyntax() {}

    /** Runs {@code work}. The message of its failure names the job keys, because a job records only that message. */
    static <T> T runWithJobKeys(Supplier<T> work) {
        try {
            return work.get();
        } catch (Failure e) {
            if (e.remedies().isEmpty()) {
                throw e;
            }
            String message = e.formatMessage(JobKeySyntax::formatKey);
            throw e.kind() == Failure.Kind.FAILED ? Failure.failed(message, e) : Failure.of(e.kind(), message);
        }
    }

    static Optional<String> formatKey(Remedy remedy) {
        Optional<String> value = remedy.value();
        return Optional.ofNullable(
                switch (remedy.parameter()) {
                    case APPEND -> formatLoadKey("append", "true", "");
                    case ACCEPTED_CHECKS ->
                        formatLoadKey("accept", "[" + value.orElse("CHECK") + "]", value.orElse("CHECK"));
                    case AS_OF -> formatLoadKey("as_of", value.orElse("DAY"), value.orElse("DAY"));
                    case DELETIONS ->
                        formatLoadKey("deletions", value.orElse("apply|keep"), value.orElse("apply|keep"));
                    case SNAPSHOT -> "in dvdw.yaml, snapshot: " + value.orElse("true");
                    case ENCODING -> "in dvdw.yaml, encoding: " + value.orElse("CHARSET");
                    case DATE_ORDER -> "in dvdw.yaml, date_order: " + value.orElse("ORDER");
                    case DECIMAL_SEPARATOR -> "in dvdw.yaml, decimal_mark: " + value.orElse("MARK");
                    case MONTH -> "in the step, month: " + value.orElse("YYYY-MM");
                    case OUTPUT_PATH -> "in the step, to: " + value.orElse("PATH");
                    default -> null;
                });
    }

    /** Each key of the load step is named after the option of {@code dvdw load} that has the same effect once. */
    private static String formatLoadKey(String key, String yamlValue, String argument) {
        String command = ("dvdw load SOURCE --" + key.replace('_', '-') + " " + argument).strip();
        return "once with `" + command + "`, or for every run with " + key + ": " + yamlValue + " in the step";
    }
}
