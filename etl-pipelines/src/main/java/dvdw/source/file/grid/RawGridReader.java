package dvdw.source.file.grid;

import dvdw.extract.file.Grid;
import dvdw.source.spi.RowSink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads a grid whose column names are unknown, for profiling. Its header is the first row that is nearly all names. */
public final class RawGridReader {
    private static final int MAX_SEARCHED_ROWS = 50;
    private static final double MIN_HEADER_WIDTH_RATIO = 0.7;

    private RawGridReader() {}

    /** Uses the one of the {@code grids}, such as one per delimiter, that has the widest header. */
    public static void scanRows(List<? extends Grid> grids, Predicate<Map<String, @Nullable String>> visitor) {
        grids.stream()
                .flatMap(grid -> listHeaderCandidates(grid).stream().limit(1))
                .max(Comparator.comparingLong(Header::score))
                .ifPresent(header -> header.grid().scan((line, cells) -> {
                    // A title, total or footer fills few of the columns.
                    boolean isData = line > header.line() && 3 * countValues(cells) > header.score();
                    return !isData || visitor.test(toRow(header.names(), cells));
                }));
    }

    private static List<Header> listHeaderCandidates(Grid grid) {
        List<Header> rows = new ArrayList<>();
        grid.scan((line, cells) -> {
            List<String> names = Arrays.stream(cells)
                    .map(cell -> Objects.requireNonNullElse(cell, "").strip())
                    .toList();
            rows.add(new Header(grid, line, names, countValues(cells)));
            return line < MAX_SEARCHED_ROWS;
        });
        long maxWidth = rows.stream().mapToLong(Header::score).max().orElse(0);
        return rows.stream()
                .filter(row -> row.score() > 1 && row.score() >= MIN_HEADER_WIDTH_RATIO * maxWidth)
                .filter(row ->
                        row.names().stream().allMatch(name -> name.isEmpty() || name.matches("(?s).*(\\p{L}|#).*")))
                .toList();
    }

    private static long countValues(@Nullable String[] cells) {
        return Arrays.stream(cells)
                .filter(cell -> cell != null && !cell.isBlank())
                .count();
    }

    private static Map<String, @Nullable String> toRow(List<String> names, @Nullable String[] cells) {
        Map<String, @Nullable String> row = new LinkedHashMap<>();
        for (int index = 0; index < names.size(); index++) {
            if (!names.get(index).isEmpty()) {
                row.put(names.get(index), RowSink.getCell(cells, index));
            }
        }
        return row;
    }
}
