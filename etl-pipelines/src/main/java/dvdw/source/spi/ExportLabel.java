package dvdw.source.spi;

import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;

/**
 * The part of a file name that identifies its export. A table's files with equal labels are one export.
 *
 * @param time the end of the day or month, or the time, in the name of the file or its directory
 * @param copyNumber 2 for {@code rental (2).csv}, a browser's name for a repeated download; else 0
 */
public record ExportLabel(Optional<Instant> time, int copyNumber) {
    public static final ExportLabel UNDATED = new ExportLabel(Optional.empty(), 0);

    /** Undated first, then oldest first. */
    public static final Comparator<ExportLabel> ORDER = Comparator.comparing(
                    (ExportLabel label) -> label.time.orElse(Instant.MIN))
            .thenComparingInt(ExportLabel::copyNumber);
}
