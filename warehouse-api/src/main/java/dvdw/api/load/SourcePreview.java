package dvdw.api.load;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a load would read the first {@link #SAMPLE_SIZE} rows of each table. */
public record SourcePreview(List<ColumnPreview> columns, List<String> warnings) {
    public static final int SAMPLE_SIZE = 1000;

    /**
     * One column. The example is its first invalid value, or else its first valid one.
     *
     * @param rawExample the example as the source wrote it; null if the column has no value
     * @param parsedExample the example as parsed, or the parse error in parentheses
     */
    public record ColumnPreview(
            String table,
            String extractName,
            String column,
            int validCount,
            int invalidCount,
            @Nullable String rawExample,
            @Nullable String parsedExample) {}
}
