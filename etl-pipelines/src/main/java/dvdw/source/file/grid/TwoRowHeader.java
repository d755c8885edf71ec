package dvdw.source.file.grid;

import dvdw.source.config.ColumnMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Two consecutive rows that may form one header. A merged cell has its value in its first column only, and either in
 * its first row only (as saved to CSV) or in both.
 */
record TwoRowHeader(List<String> upper, List<String> lower, ColumnMatcher columns) {
    /** One name per column; empty if the upper row is a title or the lower row is data. */
    Optional<List<String>> combineNames() {
        if (upper.stream().filter(name -> !name.isEmpty()).count() < 2
                || lower.stream().anyMatch(name -> !name.isEmpty() && Character.isDigit(name.charAt(0)))) {
            return Optional.empty();
        }
        List<String> names = new ArrayList<>();
        String group = "";
        for (int index = 0; index < Math.max(upper.size(), lower.size()); index++) {
            String upperName = getName(upper, index);
            String lowerName = getName(lower, index);
            if (lowerName.isEmpty() || lowerName.equals(upperName)) {
                names.add(upperName);
                group = "";
                continue;
            }
            group = upperName.isEmpty() ? group : upperName;
            String name = isUnclaimedColumn(group + " " + lowerName) ? (group + " " + lowerName).strip() : lowerName;
            if (isColumn(upperName) && !isColumn(name)) {
                return Optional.empty();
            }
            names.add(name);
        }
        return Optional.of(names);
    }

    private boolean isColumn(String name) {
        return columns.findColumn(name).isPresent();
    }

    /** Whether {@code name} is a column that no single cell names. */
    private boolean isUnclaimedColumn(String name) {
        return isColumn(name)
                && Stream.concat(upper.stream(), lower.stream())
                        .map(ColumnMatcher::normalizeName)
                        .noneMatch(ColumnMatcher.normalizeName(name)::equals);
    }

    private static String getName(List<String> row, int index) {
        return index < row.size() ? row.get(index) : "";
    }
}
