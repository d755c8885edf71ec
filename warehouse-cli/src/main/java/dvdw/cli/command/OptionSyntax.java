package dvdw.cli.command;

import dvdw.warehouse.Remedy;
import java.util.Optional;

/** Formats a remedy's parameter as a command-line option. */
public final class OptionSyntax {
    private OptionSyntax() {}

    public static Optional<String> formatOption(Remedy remedy) {
        return Optional.of(
                switch (remedy.parameter()) {
                    case HOME -> formatWithValue("--home", remedy, "DIR");
                    case DATABASE_URL -> formatWithValue("--db", remedy, "JDBC_URL");
                    case PROFILED_SOURCE -> "dvdw init --from SOURCE";
                    case APPEND -> "--append";
                    case ACCEPTED_CHECKS -> formatWithValue("--accept", remedy, "CHECK");
                    case AS_OF, METRIC_AS_OF -> formatWithValue("--as-of", remedy, "DAY");
                    case DELETIONS -> formatWithValue("--deletions", remedy, "apply|keep");
                    case SNAPSHOT ->
                        remedy.value().equals(Optional.of("false"))
                                ? "--no-snapshot; in dvdw.yaml, snapshot: false"
                                : "--snapshot; in dvdw.yaml, snapshot: true";
                    case ENCODING -> formatWithValue("--encoding", remedy, "CHARSET") + "; in dvdw.yaml, encoding";
                    case DATE_ORDER -> formatWithValue("--date-order", remedy, "ORDER") + "; in dvdw.yaml, date_order";
                    case DECIMAL_SEPARATOR ->
                        formatWithValue("--decimal-mark", remedy, "MARK") + "; in dvdw.yaml, decimal_mark";
                    case MONTH -> formatWithValue("--month", remedy, "YYYY-MM");
                    case CATEGORY_LEVEL -> "--level";
                    case CONTACTS -> "--contacts";
                    case OUTPUT_PATH -> "--out";
                    case JOB_PARAMETER -> "-p NAME=VALUE";
                    case SEED -> "--seed";
                    case RENTAL_COUNT -> "--rentals";
                    case DAY_COUNT -> "--days";
                    case ADVANCE_DAYS -> "--advance";
                    case PORT -> "--port";
                    case BIND_ADDRESS -> "--bind";
                });
    }

    private static String formatWithValue(String option, Remedy remedy, String placeholder) {
        return option + " " + remedy.value().orElse(placeholder);
    }
}
