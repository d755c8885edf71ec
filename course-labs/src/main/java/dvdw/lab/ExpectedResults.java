package dvdw.lab;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The results of a lab's model answer and of each of its common mistakes, on one data set. */
record ExpectedResults(QueryResult expected, Map<String, QueryResult> mistakeResultsByHint) {
    ExpectedResults(QueryResult expected) {
        this(expected, new LinkedHashMap<>());
    }

    void addMistake(String hint, QueryResult result) {
        mistakeResultsByHint.put(hint, result);
    }

    GradingResult grade(QueryResult actual, boolean isSecondDataSet) {
        if (actual.columns().size() != expected.columns().size()) {
            return new GradingResult.InvalidAnswer("The answer has the columns (" + String.join(", ", actual.columns())
                    + "), and the task requires (" + String.join(", ", expected.columns()) + ").");
        }
        if (actual.size() > QueryResult.MAX_ROWS) {
            return new GradingResult.InvalidAnswer("The answer has over " + QueryResult.MAX_ROWS + " rows, where "
                    + expected.size() + " are expected. Does a join lack its condition?");
        }
        QueryResult rows = actual.alignColumnsWith(expected);
        if (rows.hasSameRows(expected)) {
            return new GradingResult.Passed();
        }
        Optional<String> hint = mistakeResultsByHint.entrySet().stream()
                .filter(mistake -> rows.hasSameRows(mistake.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
        return new GradingResult.WrongResult(isSecondDataSet, expected.except(rows), rows.except(expected), hint);
    }
}
