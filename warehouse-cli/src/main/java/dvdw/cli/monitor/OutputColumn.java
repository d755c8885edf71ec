package dvdw.cli.monitor;

import dvdw.cli.output.FormatOption;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A column of a command's output: its header, and how to get its value from a result record. */
record OutputColumn<T>(String name, Function<T, @Nullable Object> getter) {
    @SuppressWarnings("StreamToIterable") // FormatOption iterates once, and a list would hold every row in memory.
    static <T> void printRows(FormatOption format, PrintWriter out, List<OutputColumn<T>> columns, Stream<T> records) {
        Stream<List<@Nullable Object>> rows = records.map(record -> getValues(columns, record));
        Iterable<List<@Nullable Object>> iterable = rows::iterator;
        format.printRows(out, columns.stream().map(OutputColumn::name).toList(), iterable);
    }

    private static <T> List<@Nullable Object> getValues(List<OutputColumn<T>> columns, T record) {
        List<@Nullable Object> values = new ArrayList<>(columns.size());
        columns.forEach(column -> values.add(column.getter.apply(record)));
        return values;
    }
}
