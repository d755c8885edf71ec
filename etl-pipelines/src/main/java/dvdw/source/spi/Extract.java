package dvdw.source.spi;

import java.util.Optional;

/** The rows of one table in one file, sheet, database table or feed. */
public interface Extract {
    /** The name for messages, such as {@code payment.csv}. */
    String name();

    ExtractSchema schema();

    /** A hash of a file's content, which identifies a duplicate of a published file. */
    default Optional<String> digest() {
        return Optional.empty();
    }

    default ExportLabel label() {
        return ExportLabel.UNDATED;
    }

    /**
     * Plans the splits that read this extract.
     *
     * @param maxSplitCount the maximum number of splits in one round
     */
    ReadPlan planRead(int maxSplitCount);

    /** Reads all rows into one sink, on the calling thread. */
    default ReadCoverage read(RowSink sink) {
        return planRead(1).execute(splits -> splits.forEach(split -> split.read(sink)));
    }
}
