package dvdw.source.spi;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** What remains to be read of an extract: rounds of splits, each of which may depend on the rows of the one before. */
public sealed interface ReadPlan {
    /**
     * Splits that may be read in parallel.
     *
     * @param next is called once all {@code splits} have been read
     */
    record Round(List<Split> splits, Supplier<ReadPlan> next) implements ReadPlan {}

    record Done(ReadCoverage coverage) implements ReadPlan {}

    /** A single round. {@code coverage} is called once all {@code splits} have been read. */
    static ReadPlan of(List<Split> splits, Supplier<ReadCoverage> coverage) {
        return new Round(splits, () -> new Done(coverage.get()));
    }

    /** Passes each round to {@code splitReader}, which returns when it has read all of the round's splits. */
    default ReadCoverage execute(Consumer<List<Split>> splitReader) {
        return switch (this) {
            case Done(var coverage) -> coverage;
            case Round(var splits, var next) -> {
                splitReader.accept(splits);
                yield next.get().execute(splitReader);
            }
        };
    }
}
