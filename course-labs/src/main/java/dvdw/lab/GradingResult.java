package dvdw.lab;

import java.util.Optional;

/** The result of grading an answer. */
public sealed interface GradingResult {
    /** One or two lines, without the rows. */
    String formatSummary();

    record Passed() implements GradingResult {
        @Override
        public String formatSummary() {
            return "Correct, on your data and on a second data set.";
        }
    }

    /** The answer ran, and its rows differ from the model answer's. */
    record WrongResult(boolean isSecondDataSet, QueryResult missing, QueryResult extra, Optional<String> hint)
            implements GradingResult {
        @Override
        public String formatSummary() {
            return (isSecondDataSet ? "Correct on your data, but wrong on a second data set: " : "Wrong: ")
                    + missing.size() + " missing and " + extra.size() + " extra rows."
                    + missing.findOnlyDifferingColumn(extra)
                            .map(column -> " They differ only in " + column + ".")
                            .orElse("")
                    + hint.or(() -> Optional.of("Does it hard-code an id or a value from your data?")
                                    .filter(_ -> isSecondDataSet))
                            .map(text -> " " + text)
                            .orElse("");
        }
    }

    /** The answer could not be read, failed, timed out, or returned no comparable result. */
    record InvalidAnswer(String formatSummary) implements GradingResult {}
}
