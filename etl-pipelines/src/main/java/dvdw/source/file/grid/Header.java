package dvdw.source.file.grid;

import dvdw.extract.file.Grid;
import dvdw.source.config.ColumnMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The column names of a grid.
 *
 * @param line the number of their last line; 0 if the settings supply them
 * @param score the number of matching columns: the grid with the highest score has the right delimiter
 */
public record Header(Grid grid, long line, List<String> names, long score) {
    private static final int MAX_SEARCHED_ROWS = 50;

    /** The row, or the two consecutive rows, among the first rows of the {@code grids} that name the most columns. */
    public static Optional<Header> findInGrids(List<? extends Grid> grids, ColumnMatcher columns) {
        List<Header> candidates = new ArrayList<>();
        for (Grid grid : grids) {
            candidates.add(new Header(grid, 0, List.of(), 0));
            grid.scan((line, cells) -> {
                Header previous = candidates.getLast();
                List<String> names = toNames(cells);
                new TwoRowHeader(previous.names, names, columns)
                        .combineNames()
                        .ifPresent(combined -> candidates.add(scoreNames(grid, line, combined, columns)));
                // A row with three column names is neither a title nor data, so only its second row can follow.
                if (previous.score >= 3) {
                    return false;
                }
                candidates.add(scoreNames(grid, line, names, columns));
                return line < MAX_SEARCHED_ROWS;
            });
        }
        return selectBest(candidates);
    }

    private static Header scoreNames(Grid grid, long line, List<String> names, ColumnMatcher columns) {
        long score = names.stream()
                .flatMap(name -> columns.findColumn(name).stream())
                .distinct()
                .count();
        return new Header(grid, line, names, score);
    }

    /** The configured {@code names}, with the grid that has a row of the same width. */
    public static Optional<Header> fromNames(List<? extends Grid> grids, List<String> names) {
        List<Header> candidates = new ArrayList<>();
        for (Grid grid : grids) {
            grid.scan((line, cells) -> {
                boolean hasSameWidth = cells.length == names.size() || !grid.isDelimited();
                candidates.add(new Header(grid, 0, names, hasSameWidth ? 1 : 0));
                return line < MAX_SEARCHED_ROWS && !hasSameWidth;
            });
        }
        return selectBest(candidates);
    }

    private static Optional<Header> selectBest(List<Header> candidates) {
        return candidates.stream()
                .filter(header -> header.score > 0)
                .min(Comparator.comparingLong(header -> -header.score));
    }

    private static List<String> toNames(@Nullable String[] cells) {
        return Arrays.stream(cells)
                .map(cell -> Objects.requireNonNullElse(cell, "").strip())
                .toList();
    }
}
